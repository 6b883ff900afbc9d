#include "filters/show/tsv2html/item.h"

#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/where.h"
#include "filters/show/tsv2html/picture.h"

enum { SNIFFED = 64 * 1024, SVG_LIMIT = 32 * 1024 * 1024 };

static bool names_input(const char *path)
{
	return strcmp(path, "-") == 0 || access(path, F_OK) == 0;
}

/* Without the folders and the ending. A pipe has no name worth showing. */
static struct text name_of(const char *path)
{
	const char *slash = strrchr(path, '/');
	struct text name = text_of(slash ? slash + 1 : path);

	if (strcmp(path, "-") == 0 || text_starts(text_of(path), "/dev/"))
		return text_of("");
	const char *dot = memrchr(name.data, '.', name.size);
	return dot && dot > name.data && !is_digit(dot[1]) ? text_between(name.data, dot) : name;
}

/* Headings and paths may both hold a =, so this looks at which files exist. */
static const char *take_heading(const char *operand, struct text *heading)
{
	const char *sign = strchr(operand, '=');

	if (!sign || names_input(operand)) {
		*heading = name_of(operand);
		return operand;
	}
	while (!names_input(sign + 1) && strchr(sign + 1, '='))
		sign = strchr(sign + 1, '=');
	*heading = text_between(operand, sign);
	return sign + 1;
}

static void read_plot(struct item *item, struct input *input)
{
	struct text svg = input_peek(input, SVG_LIMIT + 1);

	if (svg.size > SVG_LIMIT)
		input_fail(input, "a plot of over 32 MiB is too much for a browser");
	else if (!svg_is_whole(svg))
		input_fail(input, "the drawing is cut: it does not end in </svg>");
	else
		buffer_add(&item->svg, svg);
	input_finish(input);
}

struct table_reader {
	struct item *item;
	struct item_options *options;
	struct condition *conditions; /* of --highlight */
};

static size_t find_column(struct item_options *options, struct table *table, const char *name)
{
	size_t column = table_find(table, name);

	if (column != TABLE_ABSENT)
		dictionary_add(&options->found, text_of(name));
	return column;
}

static void see_header(struct table_reader *reader, struct table *table)
{
	struct item_options *options = reader->options;

	for (size_t i = 0; i < options->highlights.count; i++) {
		struct condition *condition = &reader->conditions[i];

		*condition = condition_of_option("--highlight", options->highlights.items[i]);
		condition->column = find_column(options, table, condition->name);
	}
	for (size_t i = 0; i < options->blocks.count; i++) {
		size_t column = find_column(options, table, options->blocks.items[i]);

		if (column != TABLE_ABSENT)
			reader->item->title_column = column;
	}
}

static void see_row(void *context, struct table *table, size_t row)
{
	struct table_reader *reader = context;
	bool is_highlighted = false;

	if (row == 0)
		see_header(reader, table);
	for (size_t i = 0; row > 0 && i < reader->options->highlights.count; i++)
		is_highlighted |= reader->conditions[i].column != TABLE_ABSENT &&
		                  conditions_hold(&reader->conditions[i], 1, table);
	buffer_add_byte(&reader->item->highlights, (char)is_highlighted);
}

static void read_table(struct item *item, struct item_options *options, struct input input)
{
	size_t count = options->highlights.count;
	struct table_reader reader = {item, options, allocate(count, sizeof *reader.conditions)};
	struct display_options showing = options->showing;

	showing.see_row = see_row;
	showing.context = &reader;
	display_read(&item->display, &showing, &options->reading, input, (size_t)options->most_rows,
	             &options->found);
	for (size_t i = 0; i < count; i++)
		condition_free(&reader.conditions[i]);
	free(reader.conditions);
}

struct item item_read(const char *operand, struct item_options *options)
{
	struct item item = {.title_column = TABLE_ABSENT};
	struct input input;
	bool is_open = input_open(&input, take_heading(operand, &item.heading));
	struct text start = is_open ? input_peek(&input, SNIFFED) : text_of("");

	item.name = input.name;
	if (svg_begins(start)) {
		item.kind = ITEM_PLOT;
		read_plot(&item, &input);
	} else if (start.size == 0 && options->skips_empty) {
		input_finish(&input);
	} else {
		read_table(&item, options, input);
		if (item.display.total_count > 0 || !options->skips_empty)
			item.kind = ITEM_TABLE;
	}
	return item;
}

static void require(const struct item_options *options, const char *option, const char *name)
{
	if (dictionary_find(&options->found, text_of(name)) == DICTIONARY_ABSENT)
		die("%s names the column %s, which no table has", option,
		    quote(text_of(name)).string);
}

void item_check_columns(const struct item_options *options)
{
	display_check_found(&options->showing, &options->found);
	for (size_t i = 0; i < options->blocks.count; i++)
		require(options, "--blocks", options->blocks.items[i]);
	for (size_t i = 0; i < options->highlights.count; i++) {
		struct condition condition =
			condition_of_option("--highlight", options->highlights.items[i]);

		require(options, "--highlight", condition.name);
		condition_free(&condition);
	}
}

void item_free(struct item *item)
{
	buffer_free(&item->svg);
	buffer_free(&item->highlights);
	display_free(&item->display);
}
