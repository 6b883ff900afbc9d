#include "filters/show/tsv2html/grid.h"

#include <ctype.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/format/escape.h"
#include "common/number/axis.h"

/* In bytes. page.css has the same widths. */
enum {
	LONG_CELL = 48,     /* past this, text may wrap */
	PRINTED_CELL = 24,  /* the same on paper */
	WRAPPED_CELL = 16,  /* the least that it wraps to there */
	WRAPPED_NAME = 6,   /* the same for a column's name */
	SHEET = 140,        /* what a sheet holds in the smallest type */
	SHORTEST_HASH = 20, /* an address has 16 digits, and its first ones say little */
	SHOWN_HASH = 9,
};

struct grid {
	struct buffer *page;
	struct item *item;
	const struct dictionary *plots;
	size_t rows; /* that are shown */
};

/* A cell's text, unless that hides its number: one that was rounded, or is in another unit. */
static struct text sorted_text(struct display_cell cell, char *room)
{
	struct number shown;

	if (!number_present(cell.number) ||
	    (parse_number(cell.text, '.', &shown) && number_compare(shown, cell.number) == 0))
		return cell.text;
	return text_between(room, format_number(room, cell.number));
}

/*
 * Sets each row's rank in a column, from 1. A missing value keeps 0. Returns whether most cells are
 * numbers or quantities, such as 24.5 MiB.
 */
static bool rank_column(struct display *display, size_t column, size_t rows, size_t *ranks)
{
	struct axis axis = {0};
	char room[FORMAT_SIZE];
	size_t quantities = 0;

	for (size_t row = 0; row < rows; row++)
		ranks[row] = dictionary_add(
			&axis.cells, sorted_text(display_cell(display, row + 1, column), room));
	axis_order(&axis, text_of(""));
	for (size_t row = 0; row < rows; row++) {
		size_t rank = axis.ranks[ranks[row]] + (size_t)1;

		ranks[row] = axis.missing_count > 0 && rank == axis.rank_count ? 0 : rank;
	}
	for (size_t i = 0; i < axis.cells.count; i++)
		quantities += order_read(&axis.order, dictionary_key(&axis.cells, i)).kind ==
		              VALUE_IS_NUMBER;
	bool has_quantities =
		quantities > 0 && 2 * quantities >= axis.cells.count - axis.missing_count;

	axis_free(&axis);
	return has_quantities || display_is_numeric(display, column);
}

/* An e may belong to a number, so it takes another letter. */
static bool is_hash(struct text text)
{
	bool has_letter = false;

	for (size_t i = 0; i < text.size; i++) {
		if (!isxdigit((unsigned char)text.data[i]))
			return false;
		has_letter |= !is_digit(text.data[i]) && tolower(text.data[i]) != 'e';
	}
	return has_letter && text.size >= SHORTEST_HASH;
}

static bool may_wrap(struct display_cell cell)
{
	return cell.text.size > PRINTED_CELL && !number_present(cell.number) && !is_hash(cell.text);
}

/* The style sheet shortens a hash, so all of it is there to find and to copy. */
static void write_content(const struct grid *grid, struct display_cell cell)
{
	struct buffer *page = grid->page;
	size_t plot = dictionary_find(grid->plots, cell.text);
	const char *end = "";

	buffer_add_string(page, cell.is_best ? "<strong>" : "");
	if (plot != DICTIONARY_ABSENT) {
		buffer_printf(page, "<a href=\"#plot-%zu\">", plot);
		end = "</a>";
	} else if (is_hash(cell.text)) {
		buffer_printf(page, "<span class=\"hash\" title=\"%.*s\">", (int)cell.text.size,
		              cell.text.data);
		end = "</span>";
	}
	escape_xml(page, cell.text);
	buffer_printf(page, "%s%s", end, cell.is_best ? "</strong>" : "");
}

static void write_cell(const struct grid *grid, size_t row, size_t column, size_t rank,
                       bool is_numeric)
{
	struct display_cell cell = display_cell(&grid->item->display, row, column);
	struct buffer *page = grid->page;

	buffer_add_string(page, row == 0 ? "<th" : "<td");
	if (row > 0 && may_wrap(cell))
		buffer_printf(page, " class=\"%s\"", cell.text.size > LONG_CELL ? "long" : "wraps");
	else if (is_numeric)
		buffer_add_string(page, " class=\"n\"");
	if (rank > 0)
		buffer_printf(page, " data-r=\"%zu\"", rank);
	buffer_add_byte(page, '>');
	if (row == 0)
		escape_xml(page, cell.text);
	else
		write_content(grid, cell);
	buffer_add_string(page, row == 0 ? "</th>" : "</td>");
}

/* The fewest characters that hold a column on paper, with the space beside it. */
static size_t printed_width(const struct grid *grid, size_t column)
{
	size_t widest = WRAPPED_NAME;

	for (size_t row = 1; row <= grid->rows; row++) {
		struct display_cell cell = display_cell(&grid->item->display, row, column);
		size_t width = may_wrap(cell)       ? WRAPPED_CELL
		               : is_hash(cell.text) ? SHOWN_HASH
		                                    : cell.text.size;

		widest = width > widest ? width : widest;
	}
	return widest + 1;
}

static void open_table(const struct grid *grid)
{
	size_t total = 0, widest = 0;

	for (size_t column = 0; column < grid->item->display.width; column++) {
		size_t width = printed_width(grid, column);

		total += width;
		widest = width > widest ? width : widest;
	}
	buffer_printf(grid->page,
	              "<div class=\"scroll\"><table%s style=\"--width: %zu; --cell: %zuch\">\n",
	              total > SHEET ? " class=\"folded\"" : "", total, widest + 1);
}

static const char *row_class(const struct grid *grid, size_t row)
{
	return grid->item->highlights.data[row] ? " class=\"highlight\"" : "";
}

static void write_table(const struct grid *grid)
{
	struct display *display = &grid->item->display;
	size_t *ranks = allocate(display->width * grid->rows, sizeof *ranks);
	bool *is_numeric = allocate(display->width, sizeof *is_numeric);

	open_table(grid);
	buffer_add_string(grid->page, "<thead><tr>");
	for (size_t column = 0; column < display->width; column++) {
		is_numeric[column] =
			rank_column(display, column, grid->rows, ranks + column * grid->rows);
		write_cell(grid, 0, column, 0, is_numeric[column]);
	}
	buffer_add_string(grid->page, "</tr></thead>\n<tbody>\n");
	for (size_t row = 1; row <= grid->rows; row++) {
		buffer_printf(grid->page, "<tr%s>", row_class(grid, row));
		for (size_t column = 0; column < display->width; column++)
			write_cell(grid, row, column, ranks[column * grid->rows + row - 1],
			           is_numeric[column]);
		buffer_add_string(grid->page, "</tr>\n");
	}
	buffer_add_string(grid->page, "</tbody>\n</table></div>\n");
	free(is_numeric);
	free(ranks);
}

static void write_block(const struct grid *grid, size_t row)
{
	struct display *display = &grid->item->display;
	struct buffer *page = grid->page;

	buffer_printf(page, "<article%s><h3>", row_class(grid, row));
	write_content(grid, display_cell(display, row, grid->item->title_column));
	buffer_add_string(page, "</h3><dl>\n");
	for (size_t column = 0; column < display->width; column++) {
		if (column == grid->item->title_column ||
		    display_cell(display, row, column).text.size == 0)
			continue;
		buffer_add_string(page, "<dt>");
		escape_xml(page, display_cell(display, 0, column).text);
		buffer_add_string(page, "</dt><dd>");
		write_content(grid, display_cell(display, row, column));
		buffer_add_string(page, "</dd>\n");
	}
	buffer_add_string(page, "</dl></article>\n");
}

void grid_write(struct buffer *page, struct item *item, const struct dictionary *plots)
{
	const struct display *display = &item->display;
	size_t most = display->width < GRID_CELLS ? GRID_CELLS / display->width : 1;
	struct grid grid = {page, item, plots,
	                    display->row_count < most ? display->row_count : most};

	if (grid.rows < display->total_count) {
		warn("%s: the page shows only the first %zu of %zu rows", item->name, grid.rows,
		     display->total_count);
		buffer_printf(page,
		              "<p class=\"cut\">This table is cut: only the first %zu of its %zu "
		              "rows are shown, and sorted.</p>\n",
		              grid.rows, display->total_count);
	}
	if (item->title_column == TABLE_ABSENT)
		write_table(&grid);
	else
		for (size_t row = 1; row <= grid.rows; row++)
			write_block(&grid, row);
	if (grid.rows == 0)
		buffer_add_string(page, "<p>None.</p>\n");
}
