/* One CSV record as texts, for the readers of tools that write CSV. */
#ifndef COMMON_TABLE_CSV_CELLS_H
#define COMMON_TABLE_CSV_CELLS_H

#include "common/base/buffer.h"

/* A zeroed one is empty and ready. */
struct csv_cells {
	struct text *items; /* padded, without their quotes, and not escaped */
	size_t count;

	size_t capacity;
	struct buffer bytes;
};

/* Cuts a padded record as csv_convert_line() does. False if a quote is left open. */
bool csv_split(struct csv_cells *cells, struct text line, char separator);

void csv_cells_free(struct csv_cells *cells);

#endif
