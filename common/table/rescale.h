/*
 * For a filter that passes rows on: brings their values to one scale, and their unit cells with
 * them. Values of another kind, or of another metric, have a scale of their own.
 */
#ifndef COMMON_TABLE_RESCALE_H
#define COMMON_TABLE_RESCALE_H

#include "common/number/format.h"
#include "common/table/table.h"
#include "common/table/unit_column.h"

/* The columns that share one unit column. */
struct scaled_columns {
	size_t unit_column, *columns, count;
	struct unit_cache units, targets; /* by their cells; and by metric and kind */
	const struct unit *first;         /* of any row */
	struct buffer *cells;             /* the converted ones, then the unit's */
};

/* Set `table` and `metric_column`, which may be TABLE_ABSENT, and zero the rest. */
struct rescaling {
	struct table *table;
	size_t metric_column;
	bool refuses_kinds; /* nothing that is written would tell two kinds apart */

	struct scaled_columns *sets;
	size_t count;
	struct buffer key;
};

/* Does nothing for a column that has no unit column. */
void rescaling_add(struct rescaling *rescaling, size_t column);

/* Optional, in a first pass over the rows: where scales differ, the base will be the target. */
void rescaling_survey(struct rescaling *rescaling);

/* Converts the table's current row to the first unit that was met. Bad input ends the program. */
void rescaling_apply(struct rescaling *rescaling);

void rescaling_free(struct rescaling *rescaling);

#endif
