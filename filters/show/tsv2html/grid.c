#include "filters/show/tsv2html/grid.h"

#include "common/base/memory.h"
#include "common/format/escape.h"
#include "common/number/units.h"

enum { LONG_CELL = 48 }; /* bytes, past which a cell may wrap */

struct entry {
	struct number number; /* missing for text */
	char *text;
	size_t row;
};

/* As tsvsort has it: numbers by value, and then names. */
static int in_order(const void *left, const void *right)
{
	const struct entry *a = left, *b = right;

	if (number_present(a->number) && number_present(b->number))
		return number_compare(a->number, b->number);
	if (number_present(a->number) || number_present(b->number))
		return number_present(a->number) ? -1 : 1;
	return text_compare_names(text_of(a->text), text_of(b->text));
}

static bool is_missing(struct display_cell cell)
{
	struct number number;

	return !number_present(cell.number) && parse_number(cell.text, '.', &number);
}

/* A column of nothing but sizes goes by their bytes, so that 512kB comes before 1MB. */
static void read_sizes(struct entry *entries, size_t count)
{
	struct number bytes;

	for (size_t i = 0; i < count; i++)
		if (!size_parse(text_of(entries[i].text), 1024, &bytes))
			return;
	for (struct entry *it = entries; it < entries + count; it++)
		if (!number_present(it->number))
			size_parse(text_of(it->text), 1024, &it->number);
}

/* Sets each row's rank in a column, from 1. A missing value keeps 0. */
static void rank_column(struct display *display, size_t column, size_t rows, size_t *ranks)
{
	struct entry *entries = allocate(rows, sizeof *entries);
	size_t count = 0, rank = 0;

	for (size_t row = 0; row < rows; row++) {
		struct display_cell cell = display_cell(display, row + 1, column);

		if (!is_missing(cell))
			entries[count++] = (struct entry){cell.number, text_copy(cell.text), row};
	}
	read_sizes(entries, count);
	qsort(entries, count, sizeof *entries, in_order);
	for (size_t i = 0; i < count; i++) {
		rank += i == 0 || in_order(&entries[i - 1], &entries[i]) != 0;
		ranks[entries[i].row] = rank;
	}
	while (count > 0)
		free(entries[--count].text);
	free(entries);
}

static void write_cell(struct buffer *page, struct display *display, size_t row, size_t column,
                       size_t rank)
{
	struct display_cell cell = display_cell(display, row, column);
	const char *tag = row == 0 ? "th" : "td";

	buffer_printf(page, "<%s", tag);
	if (cell.text.size > LONG_CELL)
		buffer_add_string(page, " class=\"long\"");
	else if (display_is_numeric(display, column))
		buffer_add_string(page, " class=\"n\"");
	if (rank > 0)
		buffer_printf(page, " data-r=\"%zu\"", rank);
	buffer_add_string(page, cell.is_best ? "><strong>" : ">");
	escape_xml(page, cell.text);
	buffer_printf(page, "%s</%s>", cell.is_best ? "</strong>" : "", tag);
}

size_t grid_write(struct buffer *page, struct display *display)
{
	size_t width = display->width, most = width < GRID_CELLS ? GRID_CELLS / width : 1;
	size_t rows = display->row_count < most ? display->row_count : most;
	size_t *ranks = allocate(width * rows, sizeof *ranks);

	if (rows < display->total_count)
		buffer_printf(
			page,
			"<p class=\"cut\">This table is cut: only the first %zu of its %zu rows "
			"are shown, and sorted.</p>\n",
			rows, (size_t)display->total_count);
	buffer_add_string(page, "<div class=\"scroll\"><table>\n<thead><tr>");
	for (size_t column = 0; column < width; column++) {
		rank_column(display, column, rows, ranks + column * rows);
		write_cell(page, display, 0, column, 0);
	}
	buffer_add_string(page, "</tr></thead>\n<tbody>\n");
	for (size_t row = 0; row < rows; row++) {
		buffer_add_string(page, "<tr>");
		for (size_t column = 0; column < width; column++)
			write_cell(page, display, row + 1, column, ranks[column * rows + row]);
		buffer_add_string(page, "</tr>\n");
	}
	buffer_add_string(page, "</tbody>\n</table></div>\n");
	if (rows == 0)
		buffer_add_string(page, "<p>None.</p>\n");
	free(ranks);
	return rows;
}
