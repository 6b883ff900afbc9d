#include "common/base/memory.h"
#include "common/format/escape.h"
#include "common/io/staging.h"
#include "filters/show/tsv2html/grid.h"
#include "filters/show/tsv2html/picture.h"

extern const char page_css[], page_js[];

/* The policy holds the browser to the promise that the page needs nothing but itself. */
static const char head[] =
	"<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
	"<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
	"<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:;"
	" frame-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n";

static struct item_options settings = {.most_rows = 5000};
static struct strings notes, note_files, warning_files;
static const char *title, *target;
static struct buffer page;

static const struct option_spec options[] = {
	{0, "title", "TEXT", "the title of the page", .string = &title},
	{0, "note", "TEXT", "a paragraph under the title; repeatable", .list = &notes},
	{0, "notes", "FILE", "a paragraph for each line of FILE; repeatable", .list = &note_files},
	{0, "warnings", "FILE", "the same, but first and marked; repeatable",
         .list = &warning_files},
	{'o', "output", "FILE", "write the page there, whole or not at all", .string = &target},
	{0, "highlight", "COND", "mark the rows that meet COND, as in --where; repeatable",
         .list = &settings.highlights},
	{0, "blocks", "COL", "show each row as a block with COL for its title; repeatable",
         .list = &settings.blocks},
	{0, "skip-empty", NULL, "leave off empty files, and tables with no rows",
         .flag = &settings.skips_empty},
	{0, "max-rows", "N", "cut each table after N rows, and say so (5000)",
         .integer = &settings.most_rows, .least = 1, .most = GRID_CELLS},
	{0}};

static void add_element(const char *tag, const char *attributes, struct text text)
{
	buffer_printf(&page, "<%s%s>", tag, attributes);
	escape_xml(&page, text);
	buffer_printf(&page, "</%s>\n", tag);
}

static void add_paragraphs(struct strings files, const char *attributes)
{
	for (size_t i = 0; i < files.count; i++) {
		struct input input;

		input_open(&input, files.items[i]);
		for (struct text line; input_line(&input, &line);)
			if (text_trim(line).size > 0)
				add_element("p", attributes, line);
		input_finish(&input);
	}
}

static void add_opening(void)
{
	buffer_add_string(&page, head);
	add_element("title", "", text_of(title ? title : "Results"));
	buffer_printf(&page, "<style>\n%s</style>\n</head>\n<body>\n", page_css);
	if (title)
		add_element("h1", "", text_of(title));
	add_paragraphs(warning_files, " class=\"warning\"");
	for (size_t i = 0; i < notes.count; i++)
		add_element("p", "", text_of(notes.items[i]));
	add_paragraphs(note_files, "");
}

/* `plots` has the plots' headings. Of several with the same one, the first gets the links. */
static void add_item(struct item *item, const struct dictionary *plots, size_t *linked)
{
	struct text svg = buffer_text(&item->svg);

	buffer_printf(&page, "<section class=\"%s\"",
	              item->kind == ITEM_TABLE ? "table"
	              : svg_is_wide(svg)       ? "plot wide"
	                                       : "plot");
	if (item->kind == ITEM_PLOT && dictionary_find(plots, item->heading) == *linked)
		buffer_printf(&page, " id=\"plot-%zu\"", (*linked)++);
	buffer_add_string(&page, ">\n");
	if (item->heading.size > 0)
		add_element("h2", "", item->heading);
	if (item->kind == ITEM_PLOT)
		picture_write(&page, svg,
		              item->heading.size > 0 ? item->heading : text_of("A plot"));
	else
		grid_write(&page, item, plots);
	buffer_add_string(&page, "</section>\n");
}

static void add_items(struct strings operands)
{
	size_t count = operands.count > 0 ? operands.count : 1, linked = 0;
	struct item *items = allocate(count, sizeof *items);
	struct dictionary plots = {0};

	for (size_t i = 0; i < count; i++) {
		items[i] = item_read(operands.count > 0 ? operands.items[i] : "-", &settings);
		if (items[i].kind == ITEM_PLOT && items[i].heading.size > 0)
			dictionary_add(&plots, items[i].heading);
	}
	item_check_columns(&settings);
	for (size_t i = 0; i < count; i++) {
		if (items[i].kind != ITEM_SKIPPED)
			add_item(&items[i], &plots, &linked);
		item_free(&items[i]);
	}
	dictionary_free(&plots);
	free(items);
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
	static struct strings operands;

	options_add(&command, options);
	display_add_options(&command, &settings.showing);
	table_add_options(&command, &settings.reading);
	operands = options_parse(&command, argc, argv);

	add_opening();
	buffer_add_string(&page, "<main>\n");
	add_items(operands);
	buffer_printf(&page, "</main>\n<script>\n%s</script>\n</body>\n</html>\n", page_js);
	write_page();
	return EXIT_SUCCESS;
}
