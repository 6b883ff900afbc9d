#include "common/base/memory.h"
#include "common/table/display.h"
#include "filters/show/tsv2md/markdown.h"

/* A cell past WIDEST sticks out, or one long note would pad every row. */
enum { NARROWEST = 3, WIDEST = 120 };

static struct table_options reading;
static struct display_options showing;
static struct display display;
static struct output output;
static struct buffer marked;

static struct text marked_cell(size_t row, size_t column)
{
	struct display_cell cell = display_cell(&display, row, column);
	const char *bold = cell.is_best ? "**" : "";

	buffer_set(&marked, text_of(bold));
	markdown_escape(&marked, cell.text);
	buffer_add_string(&marked, bold);
	return buffer_text(&marked);
}

static size_t *measure_columns(void)
{
	size_t *widths = allocate(display.width, sizeof *widths);

	for (size_t column = 0; column < display.width; column++)
		widths[column] = NARROWEST;
	for (size_t row = 0; row <= display.row_count; row++)
		for (size_t column = 0; column < display.width; column++) {
			size_t width = markdown_width(marked_cell(row, column));

			if (width > widths[column] && width <= WIDEST)
				widths[column] = width;
		}
	return widths;
}

static void repeat(char byte, size_t count)
{
	memset(buffer_reserve(&output.buffer, count), byte, count);
	output.buffer.size += count;
}

static void write_row(size_t row, const size_t *widths)
{
	for (size_t column = 0; column < display.width; column++) {
		struct text cell = marked_cell(row, column);
		size_t width = markdown_width(cell);
		size_t gap = width < widths[column] ? widths[column] - width : 0;
		size_t before = display_is_numeric(&display, column) ? gap : 0;

		buffer_add_byte(&output.buffer, '|');
		repeat(' ', 1 + before);
		buffer_add(&output.buffer, cell);
		repeat(' ', 1 + gap - before);
	}
	buffer_add_string(&output.buffer, "|\n");
	output_advance(&output);
}

static void write_rule(const size_t *widths)
{
	for (size_t column = 0; column < display.width; column++) {
		buffer_add_string(&output.buffer, "| ");
		repeat('-', widths[column] - 1);
		buffer_add_string(&output.buffer,
		                  display_is_numeric(&display, column) ? ": " : "- ");
	}
	buffer_add_string(&output.buffer, "|\n");
}

int main(int argc, char **argv)
{
	struct command command = {.usage = "[OPTION]... [FILE]...",
	                          .summary = "Write a table as Markdown, aligned so that it also "
	                                     "reads well in a terminal.",
	                          .example =
	                                  "tsv2md --digits 1 --best latency:min tables/caches.tsv"};

	display_add_options(&command, &showing);
	table_add_options(&command, &reading);
	display_open(&display, &showing, &reading, options_parse(&command, argc, argv));

	output = output_standard();
	size_t *widths = measure_columns();
	write_row(0, widths);
	write_rule(widths);
	for (size_t row = 1; row <= display.row_count; row++)
		write_row(row, widths);
	free(widths);
	display_free(&display);
	output_close(&output);
	return EXIT_SUCCESS;
}
