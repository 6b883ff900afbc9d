/*
 * Finds rows' keys in a large dictionary several times faster than dictionary_find(), for a filter
 * that takes a row at a time. It looks up the rows ahead in one batch, so that their waits for
 * memory overlap.
 */
#ifndef COMMON_TABLE_KEY_FINDER_H
#define COMMON_TABLE_KEY_FINDER_H

#include "common/table/table.h"

enum { KEY_FINDER_ROWS = 128, KEY_FINDER_LEAST_KEYS = 2048 };

/* Set the first four or five members, and zero the rest. Keys may be added at any time. */
struct key_finder {
	const struct table *table;
	const size_t *columns;
	size_t count;
	struct dictionary *keys; /* as table_join_keys() gives them */
	bool is_bare;            /* or instead as table_key() does, of one column */

	size_t headers, first_line, rows;
	uint32_t numbers[KEY_FINDER_ROWS];
	struct buffer joined;
};

void key_finder_look_ahead(struct key_finder *finder);

/*
 * The number of the current row's key, or DICTIONARY_ABSENT if that is not known. The key may be
 * there all the same, so the caller then looks in the usual way.
 */
static inline size_t key_finder_find(struct key_finder *finder)
{
	const struct table *table = finder->table;

	if (finder->keys->count < KEY_FINDER_LEAST_KEYS || !table->is_ordinary)
		return DICTIONARY_ABSENT;
	if (table->input.line - finder->first_line >= finder->rows ||
	    table->headers != finder->headers)
		key_finder_look_ahead(finder);
	uint32_t number = finder->numbers[table->input.line - finder->first_line];
	return number == DICTIONARY_NONE ? DICTIONARY_ABSENT : number;
}

void key_finder_free(struct key_finder *finder);

#endif
