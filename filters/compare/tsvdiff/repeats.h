/*
 * Tables as a stream of keyed numbers. A long table gives one for each row. A wide one gives one
 * for each cell, and the column's name ends the key. Keys are numbered alike across all tables.
 * Nothing here is freed, so keep it static.
 */
#ifndef TSVDIFF_REPEATS_H
#define TSVDIFF_REPEATS_H

#include "filters/compare/tsvdiff/change.h"
#include "filters/compare/tsvdiff/nights.h"

struct repeats {
	/* Set these, and zero the rest. */
	struct strings key_names, value_names;
	void (*take)(size_t key, const struct reading *reading); /* the value may be missing */
	long runs;              /* behind each row that has perf's `variance`; 0 if not known */
	struct nights *nights;  /* optional: is told of each row */
	const char *night_name; /* optional */

	struct dictionary header;    /* the names of the cells of a key */
	struct dictionary keys;      /* those cells, each followed by a tab */
	struct dictionary text_keys; /* the like, for values that were text */
	bool lacks_runs;             /* a row had perf's `variance`, but no count of runs */

	bool is_wide;
	struct dictionary value_labels; /* `value_names` as the first table spells them */
	struct dictionary units;
	size_t *key_units, unit_capacity; /* for each key, its unit's number plus one */
	bool units_differ;
	struct buffer key;
};

/*
 * Reads the rest of an open table; bad input ends the program. Without `value_names`, the first
 * table decides: its column `value` or, if it has none, every column of numbers.
 */
void repeats_read(struct repeats *repeats, struct table *table);

/* The cells of a key that come from its row: all but the name of a wide table's column. */
struct text repeats_row_key(const struct repeats *repeats, size_t key);

/* A key, for a message. */
static inline struct text repeats_key_name(const struct repeats *repeats, size_t key)
{
	return text_trim(dictionary_key(&repeats->keys, key));
}

#endif
