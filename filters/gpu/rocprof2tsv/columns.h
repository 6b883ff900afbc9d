/* The header of a CSV file, under the names that any version of rocprof gives its columns. */
#ifndef ROCPROF2TSV_COLUMNS_H
#define ROCPROF2TSV_COLUMNS_H

#include "common/base/dictionary.h"

enum column {
	COLUMN_KERNEL,
	COLUMN_LAUNCH,
	COLUMN_PID,
	COLUMN_DEVICE,
	COLUMN_STREAM,
	COLUMN_QUEUE,
	COLUMN_START,
	COLUMN_END,
	COLUMN_GRID, /* then Y and Z */
	COLUMN_BLOCK = COLUMN_GRID + 3,
	COLUMN_COUNTER = COLUMN_BLOCK + 3,
	COLUMN_VALUE,
	COLUMN_DIRECTION,
	COLUMN_DESTINATION,
	COLUMN_DOMAIN,
	COLUMN_FUNCTION,
	COLUMN_NAME,
	COLUMN_CALLS,
	COLUMN_TOTAL,
	COLUMN_UNUSED,
	COLUMNS
};

#define NO_COLUMN SIZE_MAX

/* Zeroed, it is ready for columns_read(). */
struct columns {
	size_t at[COLUMNS], width;

	/* Any other column is a counter, or an instance of one. */
	struct dictionary counters;
	size_t *counter_at; /* for each column, the counter that it adds to, or DICTIONARY_ABSENT */
};

/*
 * Instances such as TCC_HIT[0] add up to the counter TCC_HIT_sum, unless the file has that total
 * itself. With `instances`, they are counters and the total is none. `level` is that of the
 * file's name.
 */
void columns_read(struct columns *columns, const struct text *heads, size_t count, bool instances,
                  struct text level);
void columns_free(struct columns *columns);

static inline bool columns_have(const struct columns *columns, enum column column)
{
	return columns->at[column] != NO_COLUMN;
}

/* KiB, % or nothing. The files state none. */
const char *counter_unit(struct text name);

#endif
