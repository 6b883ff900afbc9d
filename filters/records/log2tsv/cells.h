/* The cells of a line in a table. They point into the line. */
#ifndef LOG2TSV_CELLS_H
#define LOG2TSV_CELLS_H

#include "common/base/memory.h"
#include "common/base/text.h"

/* A zeroed one is ready. Free `items`. */
struct cells {
	struct text *items;
	size_t count, capacity;
};

static inline void cells_add(struct cells *cells, struct text cell)
{
	if (cells->count == cells->capacity)
		cells->items = grow(cells->items, &cells->capacity, cells->count + 1, sizeof cell);
	cells->items[cells->count++] = cell;
}

/* The ways to split a line, in the order in which they are tried. */
enum split {
	SPLIT_AT_BARS, /* gives no cells if there is no bar */
	SPLIT_AT_BLANKS,
	SPLIT_AT_GAPS,   /* two spaces or a tab, so that a cell may have several words */
	SPLIT_AT_FIELDS, /* at blanks, and where Fortran's fields touch */
	SPLITS
};

void cells_split(struct cells *cells, struct text line, enum split split);

/* What parts the cells of a table that is not aligned. A list is as in YAML: - [1, 'two', ]. */
enum delimiter {
	DELIMITER_NONE,
	DELIMITER_LIST,
	DELIMITER_BAR = '|',
	DELIMITER_COMMA = ',',
	DELIMITER_SEMICOLON = ';'
};

/* A delimiter at the line's end has an empty cell after it. */
void cells_split_delimited(struct cells *cells, struct text line, enum delimiter delimiter);

/* Splits a row into `count` cells, if there is a way. A run of stars may stand for several. */
bool cells_fit_row(struct cells *cells, struct text line, size_t count);

/* Splits a header into a name for each cell of `row`, which was split from `line`. */
bool cells_fit_header(struct cells *names, struct text header, const struct cells *row,
                      struct text line);

/*
 * For a header that has no such way: its names start or end where the cells of `row` do in `line`,
 * and a unit in brackets stays with the word before it. False unless each cell is under its name.
 */
bool cells_align_header(struct cells *names, struct text header, const struct cells *row,
                        struct text line);

/* The same for all cells but the first, if that is a label to the left of the header. */
bool cells_align_past_label(struct cells *names, struct text header, const struct cells *row,
                            struct text line);

/* Empty, or a mark such as - or N/A. */
bool cell_is_blank(struct text cell);

/* A number in any spelling, Fortran's stars included. */
bool cell_is_number(struct text cell);

/* A number, or what starts as one does (12%, 0:02:44), or stars in its place. */
bool cell_is_figure(struct text cell);
size_t cells_count_figures(const struct cells *cells);

#endif
