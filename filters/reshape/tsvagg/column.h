/*
 * The hottest loops, with AVX2. One that takes `row` goes down one column of a run from there, for
 * as long as the cells are of the usual kind, and returns the first row that it did not do. The
 * caller does that one in the ordinary way, and all of them unless column_is_quick().
 */
#ifndef TSVAGG_COLUMN_H
#define TSVAGG_COLUMN_H

#include "common/table/table.h"
#include "filters/reshape/tsvagg/part.h"

bool column_is_quick(void);

/* dictionary_guess(), for as long as it is right. */
size_t column_guess_keys(const struct table_run *run, size_t column, size_t row,
                         struct dictionary *keys, uint32_t *numbers);

/* DIGITS[.DIGITS] in up to 16 bytes. */
size_t column_read_numbers(const struct table_run *run, size_t column, size_t row,
                           struct values *values);

/* The whole column, if every cell is a whole number of up to eight digits; else false. */
bool column_read_integers(const struct table_run *run, size_t column, struct values *values);

enum { REMEMBERED_GROUPS = 1 << 16 };

/* The units that a column of values has had. */
struct unit_numbers {
	struct dictionary names;
	const struct unit **units; /* of each name, as unit_states.h tags it */
	size_t capacity;
	uint32_t *of_groups; /* the name that each last had; groups far apart share an entry */
};

/* Each row's unit, for as long as it is the one that its group had last. */
size_t column_repeat_units(const struct table_run *run, size_t column, size_t row,
                           const uint32_t *groups, const struct unit_numbers *known,
                           const struct unit **units);

#endif
