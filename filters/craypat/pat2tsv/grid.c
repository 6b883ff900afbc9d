#include "filters/craypat/pat2tsv/grid.h"

#include "common/base/memory.h"

bool grid_start(struct grid *grid, size_t width, struct input *input)
{
	if (width > MOST_COLUMNS)
		return input_fail(input, "the table has %zu columns, over the limit of %d", width,
		                  MOST_COLUMNS);
	grid->columns = allocate(width + 1, sizeof *grid->columns);
	grid->width = width;
	grid->path.joint = " / ";
	return true;
}

void grid_free(struct grid *grid)
{
	for (size_t i = 0; grid->columns && i <= grid->width; i++)
		buffer_free(&grid->columns[i].name);
	free(grid->columns);
	call_path_free(&grid->path);
}

bool grid_split(struct grid *grid, struct text line, char separator)
{
	for (size_t i = 0; i < grid->width; i++) {
		const char *end = text_find_byte(line, separator);

		if (!end)
			return false;
		grid->columns[i].cell = text_trim(text_between(line.data, end));
		line = text_between(end + 1, text_end(line));
	}
	grid->columns[grid->width].cell = line;
	return true;
}

bool grid_is_bare(const struct grid *grid)
{
	for (size_t i = 0; i < grid->width; i++)
		if (grid->columns[i].cell.size > 0)
			return false;
	return true;
}

static void add_cell(struct column *column, struct transcript *transcript)
{
	struct text name = buffer_text(&column->name);

	if (!column->unit.data)
		column->unit = unit_in_heading(name);
	if (column->value.unit.size == 0)
		column->value.unit = column->unit;
	transcript_add(transcript, name, column->value);
}

bool grid_add_cells(struct grid *grid, size_t first, struct transcript *transcript)
{
	struct column *start = grid->columns + first, *end = grid->columns + grid->width;

	for (struct column *column = start; column < end; column++)
		if (column->cell.size > 0 && !value_read_cell(column->cell, &column->value))
			return false;
	if (transcript->keeps_bare_rows && grid_is_bare(grid))
		transcript_add(transcript, text_of(""), (struct value){0});
	for (struct column *column = start; column < end && transcript_is_keeping(transcript);
	     column++)
		if (column->cell.size > 0)
			add_cell(column, transcript);
	return true;
}
