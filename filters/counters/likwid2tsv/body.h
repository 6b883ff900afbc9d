/*
 * The rows of a table, in each of its two forms. Each function starts on the head row, which the
 * grid has taken, and adds rows to the grid. A line that is not of the table is left unread.
 */
#ifndef LIKWID2TSV_BODY_H
#define LIKWID2TSV_BODY_H

#include "filters/counters/likwid2tsv/grid.h"
#include "filters/counters/likwid2tsv/lines.h"

enum ending {
	ENDING_WHOLE,
	ENDING_INTERRUPTED, /* by other text */
	ENDING_CUT,         /* by the end of the input, or a failure */
};

/* Between bars, down to a rule. `cells` is room to work in. */
enum ending body_read_ruled(struct lines *lines, struct grid *grid, struct cells *cells);

/* CSV. Where no line has announced how many `rows` it has, give 0: it ends with what is no row. */
enum ending body_read_separated(struct lines *lines, struct grid *grid, struct cells *cells,
                                char separator, uint64_t rows);

#endif
