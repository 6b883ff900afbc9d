#include "common/base/memory.h"
#include "common/table/display.h"
#include "filters/show/tsv2tex/latex.h"

static struct table_options reading;
static struct display_options showing;
static struct display display;
static struct output output;

static void write_cell(struct display_cell cell)
{
	if (cell.is_best)
		buffer_add_string(&output.buffer, "\\textbf{");
	if (number_present(cell.number) && text_take(&cell.text, "-"))
		buffer_add_string(&output.buffer, "$-$");
	latex_escape(&output.buffer, cell.text);
	if (cell.is_best)
		buffer_add_byte(&output.buffer, '}');
}

static void write_row(size_t row)
{
	for (size_t column = 0; column < display.width; column++) {
		if (column > 0)
			buffer_add_string(&output.buffer, " & ");
		write_cell(display_cell(&display, row, column));
	}
	buffer_add_string(&output.buffer, " \\\\\n");
	output_advance(&output);
}

static void write_table(void)
{
	buffer_add_string(&output.buffer, "\\begin{tabular}{");
	for (size_t column = 0; column < display.width; column++)
		buffer_add_byte(&output.buffer, display_is_numeric(&display, column) ? 'r' : 'l');
	buffer_add_string(&output.buffer, "}\n\\toprule\n");
	write_row(0);
	buffer_add_string(&output.buffer, "\\midrule\n");
	for (size_t row = 1; row <= display.row_count; row++)
		write_row(row);
	buffer_add_string(&output.buffer, "\\bottomrule\n\\end{tabular}\n");
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... [FILE]...",
		.summary = "Write a table as a LaTeX tabular, for a document with "
			   "\\usepackage{booktabs}.",
		.example = "tsv2tex --digits 1 --best latency:min tables/caches.tsv > caches.tex"};

	display_add_options(&command, &showing);
	table_add_options(&command, &reading);
	display_open(&display, &showing, &reading, options_parse(&command, argc, argv));

	output = output_standard();
	write_table();
	display_free(&display);
	output_close(&output);
	return EXIT_SUCCESS;
}
