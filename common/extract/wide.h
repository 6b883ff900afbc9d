/*
 * A wide table whose columns are the union of its records' names. The header is known only at the
 * end, so the rows wait, each as only the cells that it has, and past a megabyte in a temporary
 * file. A zeroed table is empty and ready. An extractor that fills one is not `parallel`, or takes
 * its turn.
 */
#ifndef COMMON_EXTRACT_WIDE_H
#define COMMON_EXTRACT_WIDE_H

#include "common/extract/extract.h"

struct wide_table {
	struct dictionary columns; /* their names, as cells */
	uint64_t row_count;

	/* Each row is its size, its leading cells, and then a struct held_cell before each cell. */
	struct output held;
	struct buffer row, name;
};

/* `leading` is a cell and a tab for each label and each of the extractor's own columns. */
void wide_start_row(struct wide_table *table, struct text leading);

/* Both are text, not cells. A row has no name twice. */
void wide_add(struct wide_table *table, struct text name, struct text value);

/* A row that is not ended is dropped. */
void wide_end_row(struct wide_table *table);

/* For an extractor's write_held(). It frees the table. */
void wide_write(struct wide_table *table, struct output *output);

#endif
