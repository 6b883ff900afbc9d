/*
 * The rows of a GPU table or a profile table are parts of their run, and not repeats of it. These
 * are the totals of each series in each run.
 */
#ifndef COMPARE_TOTALS_H
#define COMPARE_TOTALS_H

#include "filters/compare/series.h"

struct total {
	size_t series;
	struct measurement measurement;
};

struct totals {
	const struct shape *shape; /* NULL for a table of any other shape */
	size_t *run_columns, run_width;
	struct dictionary runs, pairs;
	struct buffer cells;
	uint32_t run; /* of the current row */

	struct total *items;
	size_t count, capacity;
};

struct totals totals_open(const struct table *table);
void totals_close(struct totals *totals);

/* The column to read if none is named, or NULL. */
const char *totals_usual_column(const struct totals *totals);

bool totals_cover(const struct totals *totals, struct text column);

/* Call this on each row, before totals_add(). */
void totals_find_run(struct totals *totals, const struct table *table, uint32_t night);

/* Returns whether it is the first part of its total. */
bool totals_add(struct totals *totals, size_t series, const struct measurement *part);

#endif
