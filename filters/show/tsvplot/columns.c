#include "filters/show/tsvplot/columns.h"

#include <assert.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/names.h"

/* An argument with a comma may be a list or one name, which only the header can tell. */
void columns_want(const struct request *request, struct table_options *options)
{
	const struct strings *lists[] = {&request->x, &request->y, &request->by, &request->facet,
	                                 &request->errors};

	for (size_t i = 0; i < COUNT_OF(lists); i++)
		for (size_t j = 0; j < lists[i]->count; j++)
			if (!strchr(lists[i]->items[j], ','))
				table_want(options, name_unquote(lists[i]->items[j]));
}

static void add_column(struct column_list *list, size_t column)
{
	for (size_t i = 0; i < list->count; i++)
		if (list->items[i] == column)
			return;
	list->items = reallocate(list->items, list->count + 1, sizeof column);
	list->items[list->count++] = column;
}

static void add_named(struct column_list *list, struct table *table, const char *argument)
{
	struct text rest = text_of(argument), all = rest;
	char *whole = text_copy(name_take(&all, ""));
	const char *separator = table_find(table, whole) == TABLE_ABSENT ? "," : "";

	free(whole);
	do {
		char *name = text_copy(name_take(&rest, separator));

		add_column(list, table_column(table, name));
		free(name);
	} while (text_take(&rest, ","));
}

static struct column_list find_all(struct table *table, const struct strings *arguments)
{
	struct column_list list = {0};

	for (size_t i = 0; i < arguments->count; i++)
		add_named(&list, table, arguments->items[i]);
	return list;
}

/* Each --error goes with the column of -y in the same position. */
static void find_errors(struct columns *columns, struct table *table, const struct strings *given)
{
	size_t count = columns->heights.count;

	columns->errors = allocate(count, sizeof *columns->errors);
	if (count > 1 && given->count > count)
		die_usage("there are more --error options than columns of -y");
	for (size_t i = 0; i < given->count; i++) {
		struct column_list *list = &columns->errors[count > 1 ? i : 0];

		add_named(list, table, given->items[i]);
		if (list->count > 2)
			die_usage("--error needs COL or LOW,HIGH; repeat it for each column of -y");
	}
}

/* Whether a long table's `unit` holds for this column: `value`, or what tsvagg makes of it. */
static bool has_unit_of_value(struct text name)
{
	static const char *const names[] = {
		"value", "sum",  "mean",  "min",     "max",   "first", "last", "median",
		"stdev", "ci95", "hmean", "geomean", "wmean", "base",  "new",  "difference"};
	struct number percentile;

	for (size_t i = 0; i < COUNT_OF(names); i++)
		if (text_equal_folded(name, text_of(names[i])))
			return true;
	return text_take(&name, "p") && name.size > 0 && parse_number(name, '.', &percentile);
}

static bool holds_text(const struct table *table, size_t column)
{
	struct number number;

	return !parse_number(table->cells[column], '.', &number) &&
	       !parse_number(table->cells[column], ',', &number);
}

/* A heat map has two axes and a colour. Its first row shows whether -y can be the colour. */
static void settle_heatmap(struct columns *columns, struct table *table)
{
	size_t y = columns->heights.items[0];

	if (columns->heights.count > 1 || (columns->by.count > 0 && !holds_text(table, y)))
		return;
	size_t colour = columns->by.count > 0 ? columns->by.items[0] : table_find(table, "value");
	if (colour == TABLE_ABSENT || colour == y)
		die_usage("--heatmap needs a third column: give --by for its rows");
	columns->heights.items[0] = colour;
	if (columns->by.count > 0)
		columns->by.items[0] = y;
	else
		add_column(&columns->by, y);
}

struct columns columns_find(const struct request *request, struct table *table)
{
	struct columns columns = {.metric = TABLE_ABSENT, .unit = TABLE_ABSENT};

	columns.x = find_all(table, &request->x);
	columns.heights = find_all(table, &request->y);
	columns.by = find_all(table, &request->by);
	columns.facet = find_all(table, &request->facet);
	assert(columns.heights.count > 0); /* a request has a -y */
	if (columns.x.count > 2)
		die_usage("-x takes one column, or two for groups of names");
	find_errors(&columns, table, &request->errors);
	if (request->style == STYLE_HEATMAP)
		settle_heatmap(&columns, table);
	if (has_unit_of_value(table_name(table, columns.heights.items[0]))) {
		columns.metric = names_find(&table->names, "metric");
		columns.unit = names_find(&table->names, "unit");
	}
	return columns;
}

void columns_free(struct columns *columns)
{
	for (size_t i = 0; i < columns->heights.count; i++)
		free(columns->errors[i].items);
	free(columns->errors);
	free(columns->x.items);
	free(columns->heights.items);
	free(columns->by.items);
	free(columns->facet.items);
}
