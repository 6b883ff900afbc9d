#include "filters/reshape/tsvagg/pivot.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/base/scan.h"

void pivot_start_run(struct pivot *pivot, size_t row, size_t column)
{
	if (pivot->run_count == UINT32_MAX)
		die("the pivot has more than %zu cells", pivot->run_count);
	if (pivot->run_count == pivot->run_capacity) {
		pivot->run_capacity = 2 * pivot->run_capacity + 64;
		pivot->runs = reallocate(pivot->runs, pivot->run_capacity, sizeof *pivot->runs);
	}
	pivot->runs[pivot->run_count++] =
		(struct run){pivot->log.size, (uint32_t)row, (uint32_t)column, 1};
}

static struct text pivot_run_cells(const struct pivot *pivot, size_t run)
{
	size_t end = run + 1 < pivot->run_count ? pivot->runs[run + 1].offset : pivot->log.size;

	return text_between(pivot->log.data + pivot->runs[run].offset, pivot->log.data + end);
}

struct dictionary *pivot_unit_names(struct pivot *pivot)
{
	if (pivot->unit_names.count == 0)
		dictionary_add(&pivot->unit_names, text_of(""));
	return &pivot->unit_names;
}

void pivot_set_units(struct pivot *pivot, const uint32_t *numbers, size_t count)
{
	if (pivot->unit_names.count > UINT16_MAX)
		die("a pivot may have %d different units; is its column 'unit' something else?",
		    UINT16_MAX);
	pivot->units =
		grow(pivot->units, &pivot->unit_capacity, pivot->cell_count, sizeof *pivot->units);
	for (size_t i = 0; i < count; i++)
		pivot->units[pivot->cell_count - count + i] = (uint16_t)numbers[i];
}

void pivot_set_unit(struct pivot *pivot, struct text name)
{
	if (name.size > 0)
		pivot_set_units(
			pivot, &(uint32_t){(uint32_t)dictionary_add(pivot_unit_names(pivot), name)},
			1);
}

bool pivot_next_cell(struct pivot_cell *cell)
{
	const struct pivot *pivot = cell->pivot;

	cell->column++;
	if (cell->rest.size == 0) {
		if (cell->next_run == pivot->run_count)
			return false;
		cell->row = pivot->runs[cell->next_run].row;
		cell->column = pivot->runs[cell->next_run].column;
		cell->rest = pivot_run_cells(pivot, cell->next_run++);
	}
	size_t size = scan_first(scan_range_short(cell->rest.data, '\t', '\t'));
	if (size >= SCAN_SHORT_WIDTH)
		size = (size_t)(text_find_byte(cell->rest, '\t') - cell->rest.data);
	cell->text = (struct text){cell->rest.data, size};
	cell->rest = text_after(cell->rest, size + 1);
	cell->unit = cell->index < pivot->unit_capacity ? pivot->units[cell->index] : 0;
	cell->index++;
	return true;
}

void pivot_merge(struct pivot *pivot, const struct pivot *later, const uint32_t *rows)
{
	uint32_t *columns = dictionary_add_all(&pivot->columns, &later->columns);
	uint32_t *units = dictionary_add_all(pivot_unit_names(pivot), &later->unit_names);

	for (struct pivot_cell cell = {later}; pivot_next_cell(&cell);) {
		row_padded_cell(pivot_place(pivot, rows[cell.row], columns[cell.column]),
		                cell.text);
		if (cell.unit != 0)
			pivot_set_units(pivot, &units[cell.unit], 1);
	}
	free(columns);
	free(units);
}

static void link_runs(struct pivot *pivot, size_t rows)
{
	pivot->first_runs = allocate(rows, sizeof *pivot->first_runs);
	for (size_t i = pivot->run_count; i > 0; i--) {
		struct run *run = &pivot->runs[i - 1];

		run->next = pivot->first_runs[run->row];
		pivot->first_runs[run->row] = (uint32_t)i;
	}
}

bool pivot_link(struct pivot *pivot, size_t rows, size_t *row, size_t *column)
{
	/* For each column, plus one: the last row that had it; later, the run that starts it. */
	uint32_t *marks = pivot->marks = allocate(pivot->columns.count, sizeof *marks);

	link_runs(pivot, rows);
	for (*row = 0; *row < rows; ++*row)
		for (uint32_t at = pivot->first_runs[*row]; at; at = pivot->runs[at - 1].next) {
			struct run run = pivot->runs[at - 1];

			for (size_t i = run.column; i < run.column + run.count; i++) {
				if (marks[i] == *row + 1) {
					*column = i;
					return false;
				}
				marks[i] = (uint32_t)*row + 1;
			}
		}
	memset(marks, 0, pivot->columns.count * sizeof *marks);
	return true;
}

void pivot_write(struct pivot *pivot, size_t row, struct text fill, struct buffer *out)
{
	for (uint32_t at = pivot->first_runs[row]; at; at = pivot->runs[at - 1].next)
		pivot->marks[pivot->runs[at - 1].column] = at;
	for (size_t column = 0; column < pivot->columns.count;) {
		uint32_t at = pivot->marks[column];

		pivot->marks[column] = 0;
		if (at)
			buffer_add(out, pivot_run_cells(pivot, at - 1));
		else
			row_cell(out, fill);
		column += at ? pivot->runs[at - 1].count : 1;
	}
}

void pivot_free(struct pivot *pivot)
{
	dictionary_free(&pivot->columns);
	buffer_free(&pivot->log);
	dictionary_free(&pivot->unit_names);
	free(pivot->units);
	free(pivot->runs);
	free(pivot->first_runs);
	free(pivot->marks);
}
