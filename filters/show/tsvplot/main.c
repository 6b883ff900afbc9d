#include <stdlib.h>

#include "common/io/staging.h"
#include "filters/show/tsvplot/columns.h"
#include "filters/show/tsvplot/gnuplot.h"
#include "filters/show/tsvplot/rows.h"
#include "filters/show/tsvplot/script.h"

static struct table_options reading = {.only_chosen_columns = true};
static struct chart chart;
static struct canvas canvas;

static void draw(const char *path, struct output *output)
{
	struct buffer drawn = {0};

	gnuplot_run(buffer_text(&canvas.script), &drawn);
	if (path)
		*output = output_create(staging_file(path), path);
	canvas_show(&canvas, buffer_text(&drawn), &output->buffer);
	buffer_free(&drawn);
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "-x COL -y COL [OPTION]... [FILE]...",
		.summary = "Draw a table with gnuplot, in the terminal or as a picture.",
		.example = "tsvplot -x date -y value --by metric --lines tables/history.tsv"};
	struct output output = output_standard();
	struct strings files;
	struct table table;

	table_add_options(&command, &reading);
	chart.request = *request_parse(&command, argc, argv, &files);
	const struct request *request = &chart.request;
	canvas = canvas_choose(request->path, request->size, request->font);

	columns_want(request, &reading);
	table_open(&table, &reading, files);
	rows_read(&chart, &table);
	table_close(&table);
	chart_arrange(&chart);

	script_write(&canvas, &chart, request->wants_script ? request->path : NULL);
	if (request->wants_script)
		output_add(&output, buffer_text(&canvas.script));
	else
		draw(request->path, &output);
	output_close(&output);
	staging_commit();
	return EXIT_SUCCESS;
}
