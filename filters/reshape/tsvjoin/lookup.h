/* The table that is joined on, held in memory: for each key, the cells to add. */
#ifndef TSVJOIN_LOOKUP_H
#define TSVJOIN_LOOKUP_H

#include "common/table/key_finder.h"

/* A zeroed lookup is ready to load. Cells here are each followed by a tab. */
struct lookup {
	struct buffer names; /* of the columns to add */
	struct dictionary keys;
	struct buffer cells; /* a row of empty cells, then a row for each key */
	size_t *ends;        /* of those rows */
	size_t capacity;
	bool *used; /* for each key, whether it was found */
};

/* Reads the rest of an open table. A repeated key ends the program. */
void lookup_load(struct lookup *lookup, struct table *table, const struct strings *keys);
void lookup_free(struct lookup *lookup);

/* For a key's number. With DICTIONARY_ABSENT this is false, and the cells are empty. */
static inline bool lookup_take(struct lookup *lookup, size_t number, struct text *cells)
{
	bool found = number != DICTIONARY_ABSENT;
	size_t start = found ? lookup->ends[number] : 0, end = lookup->ends[found ? number + 1 : 0];

	if (found)
		lookup->used[number] = true;
	*cells = (struct text){lookup->cells.data + start, end - start};
	return found;
}

#endif
