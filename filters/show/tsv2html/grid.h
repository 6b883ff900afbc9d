/* A table as HTML: a grid, or a block for each row. */
#ifndef TSV2HTML_GRID_H
#define TSV2HTML_GRID_H

#include "filters/show/tsv2html/item.h"

/* What a browser still lays out and sorts in a second or two. */
enum { GRID_CELLS = 100000 };

/*
 * Shows no more than GRID_CELLS, or one row, and says so if that is not all. A cell that is key N
 * of `plots` links to #plot-N.
 */
void grid_write(struct buffer *page, struct item *item, const struct dictionary *plots);

#endif
