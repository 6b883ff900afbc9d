#include "filters/reshape/tsvagg/pivot.h"

#include "common/base/memory.h"
#include "common/base/report.h"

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

struct text pivot_run_cells(const struct pivot *pivot, size_t run)
{
	size_t end = run + 1 < pivot->run_count ? pivot->runs[run + 1].offset : pivot->log.size;

	return text_between(pivot->log.data + pivot->runs[run].offset, pivot->log.data + end);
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
	free(pivot->runs);
	free(pivot->first_runs);
	free(pivot->marks);
}
