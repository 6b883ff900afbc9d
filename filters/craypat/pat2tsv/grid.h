/* What the two layouts with a column for each metric share. A zeroed grid has no columns. */
#ifndef PAT2TSV_GRID_H
#define PAT2TSV_GRID_H

#include "common/extract/call_path.h"
#include "common/io/input.h"
#include "filters/craypat/pat2tsv/transcript.h"

enum { MOST_COLUMNS = 4096 };

struct column {
	struct buffer name;
	struct text unit; /* that the name ends in; NULL until a row needs it */
	struct text cell; /* of the current line, trimmed */
	struct value value;
};

struct grid {
	struct column *columns;
	size_t width; /* there is one more column, for the label */
	struct call_path path;
};

/* Fails the input if that is more than MOST_COLUMNS. */
bool grid_start(struct grid *grid, size_t width, struct input *input);
void grid_free(struct grid *grid);

/* Cuts `line` into the cells. The label is all the rest, since it may hold the separator. */
bool grid_split(struct grid *grid, struct text line, char separator);

static inline struct text grid_label(const struct grid *grid)
{
	return grid->columns[grid->width].cell;
}

/* Whether all cells but the label are empty. */
bool grid_is_bare(const struct grid *grid);

/* Adds a value for each filled cell from `first` on; none at all if one is not a number. */
bool grid_add_cells(struct grid *grid, size_t first, struct transcript *transcript);

#endif
