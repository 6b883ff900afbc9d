/*
 * The cells of a pivot. They are logged as they come, and only a break in their order costs an
 * entry, so a table that lists each row's columns in one order takes little more than its text.
 */
#ifndef TSVAGG_PIVOT_H
#define TSVAGG_PIVOT_H

#include "common/table/row.h"

/* Neighbouring cells of one row. They lie in the log up to the next run's offset. */
struct run {
	size_t offset;
	uint32_t row, column, count;
	uint32_t next; /* of the same row, plus one; set by pivot_link() */
};

/* A zeroed pivot is empty and ready. */
struct pivot {
	struct dictionary columns;
	struct buffer log; /* cells, each followed by its tab */
	struct run *runs;
	size_t run_count, run_capacity;
	uint32_t *first_runs; /* of each row, plus one */
	uint32_t *marks;      /* scratch, for each column */

	struct dictionary unit_names; /* the first is the empty one */
	uint16_t *units; /* of each cell in the log; those past the capacity have none */
	size_t cell_count, unit_capacity;
};

void pivot_start_run(struct pivot *pivot, size_t row, size_t column);

/* Declares that the next cell added to the log is that of `row` and `column`. */
static inline struct buffer *pivot_place(struct pivot *pivot, size_t row, size_t column)
{
	const size_t last = pivot->run_count - 1;

	if (pivot->run_count > 0 && pivot->runs[last].row == row &&
	    pivot->runs[last].column + pivot->runs[last].count == column)
		pivot->runs[last].count++;
	else
		pivot_start_run(pivot, row, column);
	pivot->cell_count++;
	return &pivot->log;
}

/* `unit_names`, ready for more. */
struct dictionary *pivot_unit_names(struct pivot *pivot);

/* Gives the last `count` cells the units of these numbers. */
void pivot_set_units(struct pivot *pivot, const uint32_t *numbers, size_t count);

/* Gives the last cell the unit of this name. */
void pivot_set_unit(struct pivot *pivot, struct text name);

/* Goes through the cells in the order of the log. Set `pivot`, and zero the rest. */
struct pivot_cell {
	const struct pivot *pivot;
	size_t row, column;
	struct text text;
	size_t unit; /* its number in `unit_names` */

	size_t next_run, index;
	struct text rest;
};
bool pivot_next_cell(struct pivot_cell *cell);

static inline struct text pivot_unit_name(const struct pivot_cell *cell)
{
	return cell->unit ? dictionary_key(&cell->pivot->unit_names, cell->unit) : text_of("");
}

/* Adds the cells of another pivot, whose rows have these numbers here. */
void pivot_merge(struct pivot *pivot, const struct pivot *later, const uint32_t *rows);

/* Call after the last cell. False if a cell was given twice, and then says which. */
bool pivot_link(struct pivot *pivot, size_t rows, size_t *row, size_t *column);

/* Appends a row's cells, with `fill` where it has none. */
void pivot_write(struct pivot *pivot, size_t row, struct text fill, struct buffer *out);

void pivot_free(struct pivot *pivot);

#endif
