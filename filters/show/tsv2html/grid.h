/* A table as HTML. */
#ifndef TSV2HTML_GRID_H
#define TSV2HTML_GRID_H

#include "common/table/display.h"

/* What a browser still lays out and sorts in a second or two. */
enum { GRID_CELLS = 100000 };

/* Shows no more than GRID_CELLS, or one row, and says so if that is not all. Returns the rows
 * shown. */
size_t grid_write(struct buffer *page, struct display *display);

#endif
