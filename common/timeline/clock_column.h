/* A column of times or durations. They are in seconds, unless the table gives them a unit. */
#ifndef COMMON_TIMELINE_CLOCK_COLUMN_H
#define COMMON_TIMELINE_CLOCK_COLUMN_H

#include "common/table/table.h"
#include "common/table/unit_column.h"

struct clock_column {
	size_t column, unit_column;
	const struct unit *second;
	struct unit_cache units; /* for the caller to free */
};

struct clock_column clock_column_of(const struct table *table, size_t column);

/* The current row's time, which may be missing. False if the table's input has failed. */
bool clock_column_read(struct clock_column *clock, struct table *table, struct number *seconds);

#endif
