/*
 * Rows that name their metric, or have their unit as a key, may differ in unit. For --sort, each
 * then ends in hidden cells with the units of its results, so that the ranking compares scales
 * rightly and refuses different kinds.
 */
#ifndef TSVAGG_SORT_UNITS_H
#define TSVAGG_SORT_UNITS_H

#include "common/table/ranking.h"
#include "filters/reshape/tsvagg/unit_plan.h"

/* `has_units` is whether any unit column is read, or may be. */
bool sort_units_are_needed(const struct unit_plan *plan, const struct ranking *ranking,
                           bool has_units);

/* Call after ranking_begin(), if they are. `count` results follow the keys of each row. */
void sort_units_begin(const struct query *query, struct ranking *ranking, size_t count);

/* Appends the hidden cell of a result, from the units of its column and of its other column. */
void sort_units_write(const struct function *function, struct text unit, struct text other,
                      struct buffer *row);

#endif
