#include "common/base/report.h"
#include "common/io/staging.h"
#include "filters/show/tsv2html/frame.h"
#include "filters/show/tsv2html/grid.h"
#include "filters/show/tsv2html/html.h"
#include "filters/show/tsv2html/item.h"

enum { SNIFFED = 64 * 1024, SVG_LIMIT = 32 * 1024 * 1024 };

static struct table_options reading;
static struct display_options showing;
static struct dictionary found;
static struct buffer page;
static struct strings items, notes;
static const char *title, *target;
static long most_rows = 5000;

static const struct option_spec options[] = {
	{0, "title", "TEXT", "the title of the page", .string = &title},
	{0, "note", "TEXT", "a paragraph under the title; repeatable", .list = &notes},
	{'o', "output", "FILE", "write the page there, whole or not at all", .string = &target},
	{0, "max-rows", "N", "cut each table after N rows, and say so (5000)",
         .integer = &most_rows, .least = 1, .most = GRID_CELLS},
	{0}};

static void add_plot(struct input *input, struct text heading)
{
	struct text svg = input_peek(input, SVG_LIMIT + 1);

	if (svg.size > SVG_LIMIT)
		input_fail(input, "a plot of over 32 MiB is too much for a browser");
	else if (!svg_is_whole(svg))
		input_fail(input, "the drawing is cut: it does not end in </svg>");
	else
		html_picture(&page, svg, heading.size > 0 ? heading : text_of("A plot"));
	input_finish(input);
}

static void add_table(struct input input)
{
	struct display display;

	display_read(&display, &showing, &reading, input, (size_t)most_rows, &found);
	size_t shown = grid_write(&page, &display);
	if (shown < display.total_count)
		warn("%s: the page shows only the first %zu of %zu rows", input.name, shown,
		     (size_t)display.total_count);
	display_free(&display);
}

static void add_item(struct item item)
{
	struct input input;
	bool is_plot = input_open(&input, item.path) && svg_begins(input_peek(&input, SNIFFED));

	buffer_printf(&page, "<section class=\"%s\">\n", is_plot ? "plot" : "table");
	if (item.heading.size > 0)
		html_element(&page, "h2", item.heading);
	if (is_plot)
		add_plot(&input, item.heading);
	else
		add_table(input);
	buffer_add_string(&page, "</section>\n");
}

static void write_page(void)
{
	bool is_file = target && strcmp(target, "-") != 0;
	struct output output =
		is_file ? output_create(staging_file(target), target) : output_standard();

	output_write(&output, buffer_text(&page));
	output_close(&output);
	if (is_file)
		staging_commit();
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... [[HEADING=]FILE]...",
		.summary = "Put tables and SVG plots on one HTML page that needs no other file.",
		.example = "tsv2html --title Caches -o page.html Sizes=tables/caches.tsv "
			   "tables/sweep.tsv"};

	options_add(&command, options);
	display_add_options(&command, &showing);
	table_add_options(&command, &reading);
	items = options_parse(&command, argc, argv);

	frame_begin(&page, title);
	for (size_t i = 0; i < notes.count; i++)
		html_element(&page, "p", text_of(notes.items[i]));
	buffer_add_string(&page, "<main>\n");
	for (size_t i = 0; i == 0 || i < items.count; i++)
		add_item(item_parse(items.count > 0 ? items.items[i] : "-"));
	buffer_add_string(&page, "</main>\n");
	frame_end(&page);
	display_check_found(&showing, &found);
	write_page();
	return EXIT_SUCCESS;
}
