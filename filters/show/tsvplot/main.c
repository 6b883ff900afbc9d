#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/report.h"
#include "common/io/child.h"
#include "common/io/spool.h"
#include "common/io/staging.h"
#include "common/number/order.h"
#include "filters/show/tsvplot/columns.h"
#include "filters/show/tsvplot/rows.h"
#include "filters/show/tsvplot/script.h"

static struct table_options reading = {.only_chosen_columns = true};
static struct chart chart;
static struct canvas canvas;

static _Noreturn void fail_to_run(int error)
{
	die("cannot run gnuplot: %s%s", strerror(error),
	    error == ENOENT ? "; install it, or take the --script to where it is" : "");
}

static void collect(int descriptor, struct buffer *picture)
{
	for (ssize_t size;
	     (size = read(descriptor, buffer_reserve(picture, OUTPUT_BATCH), OUTPUT_BATCH)) != 0;)
		if (size > 0)
			picture->size += (size_t)size;
		else if (errno != EINTR)
			fail_to_run(errno);
}

/* We write the picture ourselves, because gnuplot takes no notice of a full disk. */
static void run_gnuplot(struct text script, struct buffer *picture)
{
	/* Without the user's start-up file, which could change how the data are read. */
	static const char *const arguments[] = {"gnuplot", "--default-settings", NULL};
	struct output file =
		spool_create(); /* with two pipes, each of us could wait for the other */
	int ends[2];

	output_write(&file, script);
	if (lseek(file.descriptor, 0, SEEK_SET) != 0 || pipe2(ends, O_CLOEXEC) != 0)
		fail_to_run(errno);
	pid_t child = child_start((struct launch){arguments, file.descriptor, ends[1]});
	if (child < 0)
		fail_to_run(errno);
	output_close(&file);
	close(ends[1]);
	collect(ends[0], picture);
	close(ends[0]);
	if (child_wait(child) != 0 || picture->size == 0)
		die("gnuplot failed; --script shows what it was given");
}

/* An empty script draws nothing at all. */
static void draw(const char *path, struct output *output)
{
	struct buffer drawn = {0};

	if (canvas.script.size > 0)
		run_gnuplot(buffer_text(&canvas.script), &drawn);
	if (path)
		*output = output_create(staging_file(path), path);
	canvas_show(&canvas, buffer_text(&drawn), &output->buffer);
	buffer_free(&drawn);
}

/* The terminal has no colours, so there each marker makes a series of its own. */
static void fit_request_to_canvas(struct request *request)
{
	if (request->tips.count > 0 && (!canvas_is(&canvas, ".svg") || request->wants_script))
		die_usage("--tips needs -o FILE.svg, and no --script");
	for (size_t i = 0; i < request->marker.count && !canvas.format; i++)
		strings_add(&request->by, request->marker.items[i]);
	request->marker.count = canvas.format ? request->marker.count : 0;
}

/* False if there is nothing to draw, and --skip-empty allows that. */
static bool read_chart(struct strings files)
{
	struct table table;

	columns_want(&chart.request, &reading);
	table_open(&table, &reading, files);
	bool has_rows = rows_read(&chart, &table);

	if (!has_rows && !chart.request.skips_empty)
		table_die(&table, "there are no rows to draw");
	table_close(&table);
	if (has_rows && chart_arrange(&chart))
		return true;
	if (!chart.request.skips_empty)
		die("there are no values to draw");
	return false;
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "-x COL -y COL [OPTION]... [FILE]...",
		.summary = "Draw a table with gnuplot, in the terminal or as a picture.\n"
			   "A column of -x, --by, --facet or --marker may end in a suffix that "
			   "sets its order:\n"
			   "  " ORDER_SUFFIXES "\n"
			   "With :date=%s, Unix times are shown as dates.",
		.example = "tsvplot -x date -y value --by metric --lines tables/history.tsv"};
	struct output output = output_standard();
	struct strings files;

	table_add_options(&command, &reading);
	chart.request = *request_parse(&command, argc, argv, &files);
	const struct request *request = &chart.request;
	canvas = canvas_choose(request->path, request->size, request->font);
	fit_request_to_canvas(&chart.request);

	if (read_chart(files))
		script_write(&canvas, &chart, request->wants_script ? request->path : NULL);
	if (request->wants_script)
		output_add(&output, buffer_text(&canvas.script));
	else
		draw(request->path, &output);
	output_close(&output);
	staging_commit();
	return EXIT_SUCCESS;
}
