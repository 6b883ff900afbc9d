#include "filters/show/tsvplot/columns.h"

#include <assert.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/unit_column.h"

/* Takes COL or COL:SUFFIX off a list. The format of :date= runs to the list's end. */
static struct text take_name(struct text *rest, struct order *order)
{
	bool is_braced = text_starts(text_trim(*rest), "{");
	struct text name = is_braced ? name_take(rest, ":,") : text_of("");
	const char *comma = text_find_byte(*rest, ','), *date = text_find(*rest, ":date=");
	struct text item = text_between(rest->data,
	                                !comma || (date && date < comma) ? text_end(*rest) : comma);

	*rest = text_after(*rest, item.size);
	item = text_trim(item);
	order_take_suffix(order, &item);
	if (is_braced && item.size > 0)
		die_usage("%s is none of " ORDER_SUFFIXES, quote(item).string);
	return is_braced ? name : item;
}

/* An argument with a comma may be a list or one name, which only the header can tell. */
void columns_want(const struct request *request, struct table_options *options)
{
	const struct strings *lists[] = {&request->x,     &request->y,      &request->by,
	                                 &request->facet, &request->marker, &request->label,
	                                 &request->tips,  &request->errors};

	for (size_t i = 0; i < COUNT_OF(lists); i++)
		for (size_t j = 0; j < lists[i]->count; j++) {
			struct text argument = text_of(lists[i]->items[j]);

			if (!text_find_byte(argument, ','))
				table_want(options,
				           text_copy(take_name(&argument, &(struct order){0})));
		}
}

static void add_column(struct column_list *list, size_t column, struct order order)
{
	for (size_t i = 0; i < list->count; i++)
		if (list->items[i] == column)
			return;
	list->items = reallocate(list->items, list->count + 1, sizeof column);
	list->orders = reallocate(list->orders, list->count + 1, sizeof order);
	list->orders[list->count] = order;
	list->items[list->count++] = column;
}

static void add_named(struct column_list *list, struct table *table, const char *argument)
{
	struct text rest = text_of(argument);
	size_t whole = table_find(table, argument);

	if (whole != TABLE_ABSENT) {
		add_column(list, whole, (struct order){0});
		return;
	}
	do {
		struct order order = {0};
		char *name = text_copy(take_name(&rest, &order));

		add_column(list, table_column(table, name), order);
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

/* A later file need not have the column, so it is not looked up through the table. */
static size_t find_unit(const struct table *table, size_t column)
{
	size_t own = unit_column_of(&table->names, column);

	return own == TABLE_ABSENT && has_unit_of_value(table_name(table, column))
	               ? names_find(&table->names, "unit")
	               : own;
}

static bool holds_text(const struct table *table, size_t column)
{
	struct number number;

	return !parse_loosely(table->cells[column], &number) &&
	       !text_ends(table_key(table, column), "%");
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
	if (columns->by.count == 0)
		add_column(&columns->by, y, (struct order){0});
	columns->by.items[0] = y;
	columns->by.orders[0] = columns->heights.orders[0];
	columns->heights.items[0] = colour;
	columns->heights.orders[0] = (struct order){0};
}

struct columns columns_find(const struct request *request, struct table *table)
{
	struct columns columns = {.metric = TABLE_ABSENT, .x_unit = TABLE_ABSENT};

	columns.x = find_all(table, &request->x);
	columns.heights = find_all(table, &request->y);
	columns.by = find_all(table, &request->by);
	columns.facet = find_all(table, &request->facet);
	columns.marker = find_all(table, &request->marker);
	columns.label = find_all(table, &request->label);
	columns.tips = find_all(table, &request->tips);
	assert(columns.heights.count > 0); /* a request has a -y */
	if (columns.x.count > 2)
		die_usage("-x takes one column, or two for groups of names");
	find_errors(&columns, table, &request->errors);
	if (request->style == STYLE_HEATMAP)
		settle_heatmap(&columns, table);
	columns.units = allocate(columns.heights.count, sizeof *columns.units);
	for (size_t i = 0; i < columns.heights.count; i++) {
		enum order_rule rule = columns.heights.orders[i].rule;

		if (rule != ORDER_JUDGED && rule != ORDER_NUMBER && rule != ORDER_SIZE)
			die_usage("-y draws numbers, so its suffix can only be :number or :size");
		columns.units[i] = find_unit(table, columns.heights.items[i]);
	}
	if (columns.x.count == 1)
		columns.x_unit = unit_column_of(&table->names, columns.x.items[0]);
	if (has_unit_of_value(table_name(table, columns.heights.items[0])))
		columns.metric = names_find(&table->names, "metric");
	return columns;
}

static void free_list(struct column_list list)
{
	free(list.items);
	free(list.orders);
}

void columns_free(struct columns *columns)
{
	const struct column_list lists[] = {columns->x,     columns->heights, columns->by,
	                                    columns->facet, columns->marker,  columns->label,
	                                    columns->tips};

	for (size_t i = 0; i < columns->heights.count; i++)
		free_list(columns->errors[i]);
	for (size_t i = 0; i < COUNT_OF(lists); i++)
		free_list(lists[i]);
	free(columns->errors);
	free(columns->units);
}
