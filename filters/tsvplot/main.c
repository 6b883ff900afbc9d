#include <stdlib.h>

#include "common/base/report.h"
#include "common/io/staging.h"
#include "common/table/names.h"
#include "filters/tsvplot/gnuplot.h"
#include "filters/tsvplot/script.h"

static struct table_options reading = {.only_chosen_columns = true};
static struct chart_options drawing;
static struct chart chart;
static const char *path, *size;
static bool bars, lines, heatmap, only_script;

static const struct option_spec options[] = {
	{'x', "x", "COL", "the numbers, dates or names along the bottom", .string = &drawing.x},
	{'y', "y", "COL", "the numbers to draw", .string = &drawing.y},
	{0, "by", "COL", "draw a series for each value of this column", .string = &drawing.by},
	{0, "bars", NULL, "draw bars instead of points", .flag = &bars},
	{0, "lines", NULL, "join the points", .flag = &lines},
	{0, "heatmap", NULL, "draw a row for each series, and y as colour", .flag = &heatmap},
	{'o', "output", "FILE", "write FILE.svg, .png or .pdf, not to the terminal",
         .string = &path},
	{0, "script", NULL, "print gnuplot's script instead of running it", .flag = &only_script},
	{0, "log-x", NULL, "give x a log scale", .flag = &drawing.log_x},
	{0, "log-y", NULL, "give y a log scale", .flag = &drawing.log_y},
	{0, "title", "TEXT", "the title", .string = &drawing.title},
	{0, "x-label", "TEXT", "the name and unit of x", .string = &drawing.x_label},
	{0, "y-label", "TEXT", "the name and unit of y", .string = &drawing.y_label},
	{0, "size", "WxH", "in pixels, or in the terminal's characters", .string = &size},
	{0}};

static void want(const char **name)
{
	*name = name_unquote(*name);
	table_want(&reading, *name);
}

static void settle_options(void)
{
	if (!drawing.x || !drawing.y)
		die_usage("give -x and -y; try 'tsvplot --help'");
	if (bars + lines + heatmap > 1)
		die_usage("--bars, --lines and --heatmap are three styles; give one");
	drawing.style = bars      ? STYLE_BARS
	                : lines   ? STYLE_LINES
	                : heatmap ? STYLE_HEATMAP
	                          : STYLE_POINTS;
	want(&drawing.x);
	want(&drawing.y);
	if (drawing.by)
		want(&drawing.by);
}

static void draw(const struct canvas *canvas, struct output *output)
{
	struct buffer script = {0}, drawn = {0};

	script_write(&script, &chart, canvas, NULL);
	gnuplot_run(buffer_text(&script), &drawn);
	if (path)
		*output = output_create(staging_file(path), path);
	canvas_show(canvas, buffer_text(&drawn), &output->buffer);
	buffer_free(&script);
	buffer_free(&drawn);
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "-x COL -y COL [OPTION]... [FILE]...",
		.summary = "Draw a table with gnuplot, in the terminal or as a picture.",
		.example = "tsvplot -x date -y value --by metric --lines tables/history.tsv"};
	struct output output = output_standard();
	struct table table;

	options_add(&command, options);
	table_add_options(&command, &reading);
	struct strings files = options_parse(&command, argc, argv);
	settle_options();
	struct canvas canvas = canvas_choose(path, size);

	table_open(&table, &reading, files);
	chart_read(&chart, &drawing, &table);
	table_close(&table);
	if (only_script)
		script_write(&output.buffer, &chart, &canvas, path);
	else
		draw(&canvas, &output);
	output_close(&output);
	staging_commit();
	return EXIT_SUCCESS;
}
