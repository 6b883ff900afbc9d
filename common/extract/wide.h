/*
 * A wide table whose columns are the union of its records' names. The header is known only at the
 * end, so the rows wait, each as only the cells that it has, and past a megabyte in a temporary
 * file. A zeroed table is empty and ready. An extractor that fills one is not `parallel`, or takes
 * its turn.
 */
#ifndef COMMON_EXTRACT_WIDE_H
#define COMMON_EXTRACT_WIDE_H

#include "common/extract/extract.h"
#include "common/io/spill_buffer.h"

struct wide_table {
	struct dictionary columns; /* their names, as cells */
	uint64_t row_count;
	bool has_own_results; /* in its leading cells, so that a row counts even with no others */

	struct spill_buffer held;
	struct buffer row, name;
	struct wide_lane *lanes;
	size_t lane_count;
	size_t *owners; /* for each column: 0 if it is the rows' own, else its lane plus 1 */
	size_t owner_capacity;
};

/* `leading` is a cell and a tab for each label and each of the extractor's own columns. */
void wide_start_row(struct wide_table *table, struct text leading);

/* Both are text, not cells. A row has no name twice. */
void wide_add(struct wide_table *table, struct text name, struct text value);

/* wide_add() in two steps, for a caller that remembers its names' columns. */
size_t wide_column(struct wide_table *table, struct text name);
void wide_set(struct wide_table *table, size_t column, struct text value);

/* A row that is not ended is dropped. */
void wide_end_row(struct wide_table *table);

/*
 * Cells that a run of rows shares, and that may be known only after those rows. Start them as a row
 * with nothing leading, and end them with this: they go to all rows since the last call for the
 * same lane. Lanes count from 0, and their columns come first. A name that is in a lane and also in
 * a row, or in another lane, ends the program.
 */
void wide_end_shared(struct wide_table *table, size_t lane);

/* For an extractor's write_held(). It frees the table. */
void wide_write(struct wide_table *table, struct output *output);

#endif
