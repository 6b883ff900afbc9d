/* Gathers the cells of one table, whichever way it was printed. */
#ifndef LIKWID2TSV_GRID_H
#define LIKWID2TSV_GRID_H

#include "common/base/memory.h"
#include "common/io/input.h"
#include "filters/counters/likwid2tsv/sheet.h"

/* The cells of one line, trimmed and padded. A zeroed list is empty and ready. */
struct cells {
	struct text *items;
	size_t count, capacity;
};

static inline void cells_add(struct cells *cells, struct text cell)
{
	if (cells->count == cells->capacity)
		cells->items = grow(cells->items, &cells->capacity, cells->count + 1,
		                    sizeof *cells->items);
	cells->items[cells->count++] = cell;
}

/* A zeroed grid is ready. */
struct grid {
	enum kind kind;
	size_t name_width; /* the columns before the values: a title, and for events a counter */
	struct dictionary places;
	size_t row_count;
	bool has_runtime; /* among its events, as it does only where no metrics follow */
	bool has_blank;   /* a value is missing */

	struct buffer text; /* every cell, with a newline after it */
	struct cells titles, counters, values;
	struct series_list series;
};

/*
 * Empties the grid, and takes its head row. False if that is not one of likwid's. A program may
 * print a table of its own under "Metric", so the places must be likwid's too, unless `is_due`.
 */
bool grid_begin(struct grid *grid, const struct cells *head, bool is_due);

/* Whether the last cell of a ruled line names a thread, as in a head row. Spoils the grid. */
bool grid_ends_in_place(struct grid *grid, struct text line);

static inline bool grid_is_of_gpus(const struct grid *grid)
{
	return text_starts(dictionary_key(&grid->places, 0), "GPU");
}

/* How many cells each row has. */
static inline size_t grid_width(const struct grid *grid)
{
	return grid->name_width + grid->places.count;
}

/* Fails the input unless the row has that many, and its values are numbers. */
bool grid_add_row(struct grid *grid, struct cells *row, struct input *input);

/* The rows so far, valid until the grid changes. */
struct sheet grid_sheet(struct grid *grid);

void grid_free(struct grid *grid);

#endif
