/* The combinations of some columns' values, numbered as they first appear. */
#ifndef TSVNORM_KEYS_H
#define TSVNORM_KEYS_H

#include "common/table/groups.h"
#include "common/table/key_finder.h"

struct keys {
	const struct table *table;
	size_t *columns;
	struct groups groups;
	struct key_finder *finders; /* for each column */
	struct buffer description;
};

/* With no names, all rows have the same key. */
void keys_init(struct keys *keys, struct table *table, const struct strings *names);
void keys_free(struct keys *keys);

/* The number of the current row's key. */
static inline size_t keys_find(struct keys *keys)
{
	for (size_t i = 0; i < keys->groups.width; i++) {
		size_t number = key_finder_find(&keys->finders[i]);

		if (number != DICTIONARY_ABSENT)
			keys->groups.tuple[i] = (uint32_t)number;
		else
			groups_set_key(&keys->groups, i, table_key(keys->table, keys->columns[i]));
	}
	return groups_find(&keys->groups);
}

/* "bench 'fft', cores '4'" or "the table", for a message. Valid until the next call. */
const char *keys_describe(struct keys *keys, size_t key);

#endif
