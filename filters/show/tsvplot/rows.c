#include "filters/show/tsvplot/rows.h"

#include <math.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/size_duration.h"
#include "filters/show/tsvplot/columns.h"
#include "filters/show/tsvplot/units.h"

struct reader {
	struct chart *chart;
	struct table *table;
	struct columns columns;
	size_t point_capacity, detail_capacity, unit_capacity;
	struct buffer key;

	struct point_units *units; /* NULL if the table gives none */
	struct unit_cache unit_cache;
	struct dictionary metrics;
	size_t panel_metrics[CHART_PANEL_LIMIT]; /* each one's first */
	bool has_mixed_panel;                    /* one that holds several metrics */
	size_t strays;                           /* points outside their own error bars */
	size_t labels;
};

static size_t add_cell(struct dictionary *cells, const struct table *table, size_t column)
{
	return dictionary_add_next(cells,
	                           column == TABLE_ABSENT ? text_of("") : table_key(table, column));
}

/* Adds the row's cells in `list`, and then `last` if it has data, with tabs between them. */
static size_t add_key(struct reader *reader, struct dimension *dimension, struct column_list list,
                      struct text last)
{
	struct buffer *key = &reader->key;

	if (list.count <= 1 && !last.data)
		return add_cell(&dimension->cells, reader->table,
		                list.count ? *list.items : TABLE_ABSENT);
	table_join_keys(reader->table, list.items, list.count, key);
	if (last.data)
		buffer_add(key, last);
	else
		key->size--;
	return dictionary_add_next(&dimension->cells, buffer_text(key));
}

static double read_double(struct table *table, size_t column)
{
	return number_to_double(table_number(table, column));
}

static struct range read_error(struct reader *reader, struct column_list list, double height)
{
	struct table *table = reader->table;

	if (list.count == 0)
		return (struct range){(double)NAN, (double)NAN};
	double first = read_double(table, list.items[0]);
	struct range error = {height - first, height + first};

	if (list.count == 2)
		error = (struct range){first, read_double(table, list.items[1])};
	if (error.low > error.high)
		table_die(table, "the error bar would run backwards, from %g to %g", error.low,
		          error.high);
	reader->strays += height < error.low || height > error.high;
	return error;
}

static double read_height(struct reader *reader, size_t which)
{
	size_t column = reader->columns.heights.items[which];
	struct number size;

	if (reader->columns.heights.orders[which].rule == ORDER_SIZE &&
	    size_parse(table_key(reader->table, column), 1024, &size))
		return number_to_double(size);
	return read_double(reader->table, column);
}

static const struct unit *read_unit(struct reader *reader, size_t column)
{
	return column == TABLE_ABSENT
	               ? NULL
	               : unit_look_up(&reader->unit_cache, table_key(reader->table, column));
}

static uint32_t read_label(struct reader *reader)
{
	struct column_list list = reader->columns.label;
	struct buffer *label = &reader->key;

	label->size = 0;
	for (size_t i = 0; i < list.count; i++) {
		struct text cell = table_key(reader->table, list.items[i]);

		buffer_add_string(label, label->size > 0 && cell.size > 0 ? ", " : "");
		buffer_add(label, cell);
	}
	if (label->size > 0 && ++reader->labels > CHART_LABEL_LIMIT)
		table_die(reader->table,
		          "--label names more than %d points; choose some, or leave their cells "
		          "empty",
		          CHART_LABEL_LIMIT);
	return (uint32_t)dictionary_add(&reader->chart->notes, buffer_text(label));
}

static uint32_t read_tip(struct reader *reader)
{
	struct column_list list = reader->columns.tips, x = reader->columns.x;

	reader->key.size = 0;
	for (size_t i = 0; i < list.count; i++) {
		buffer_add_byte(&reader->key, '\t');
		dimension_add_time(&reader->key, table_key(reader->table, list.items[i]),
		                   list.items[i] == x.items[0] ? &x.orders[0] : &list.orders[i]);
	}
	return (uint32_t)dictionary_add(&reader->chart->notes, buffer_text(&reader->key));
}

/* A row's tip goes to the first of its points that has a height. */
static void add_detail(struct reader *reader, struct point point, size_t which, bool is_first)
{
	struct chart *chart = reader->chart;

	chart->details = grow(chart->details, &reader->detail_capacity, chart->count,
	                      sizeof *chart->details);
	struct detail *detail = &chart->details[point.number];

	detail->error = read_error(reader, reader->columns.errors[which], point.height);
	detail->label = isnan(point.height) ? 0 : read_label(reader);
	detail->tip = is_first ? read_tip(reader) : 0;
}

static void add_point(struct reader *reader, struct point point, size_t which, bool is_first)
{
	struct chart *chart = reader->chart;
	const struct request *request = &chart->request;

	if (chart->count == CHART_POINT_LIMIT)
		table_die(reader->table,
		          "more than %d rows to draw; reduce them with --where or tsvagg",
		          CHART_POINT_LIMIT);
	point.number = chart->count++ & 0xffffff;
	chart->points = grow(chart->points, &reader->point_capacity, chart->count, sizeof point);
	chart->points[point.number] = point;
	if (request->is_stacked ||
	    request->errors.count + request->label.count + request->tips.count > 0)
		add_detail(reader, point, which, is_first);
	if (!reader->units)
		return;
	reader->units =
		grow(reader->units, &reader->unit_capacity, chart->count, sizeof *reader->units);
	reader->units[point.number] = (struct point_units){
		read_unit(reader, reader->columns.x_unit),
		isnan(point.height) ? NULL : read_unit(reader, reader->columns.units[which])};
}

static size_t read_panel(struct reader *reader)
{
	struct chart *chart = reader->chart;
	size_t known = chart->facets.cells.count;
	size_t panel = add_key(reader, &chart->facets, reader->columns.facet, (struct text){0});
	size_t metric = add_cell(&reader->metrics, reader->table, reader->columns.metric);

	if (panel == CHART_PANEL_LIMIT)
		table_die(reader->table,
		          "--facet gives more than %d panels; choose some with --where",
		          CHART_PANEL_LIMIT);
	if (panel == known)
		reader->panel_metrics[panel] = metric;
	reader->has_mixed_panel |= reader->panel_metrics[panel] != metric;
	return panel;
}

static void read_row(struct reader *reader)
{
	struct chart *chart = reader->chart;
	struct table *table = reader->table;
	const struct columns *columns = &reader->columns;
	const struct text none = {0};
	size_t x = add_key(reader, &chart->x, columns->x, none), panel = read_panel(reader);
	size_t marker = add_key(reader, &chart->markers, columns->marker, none), heights = 0;

	if (marker == CHART_MARKER_LIMIT)
		table_die(table, "--marker has only %d shapes; choose some values, or try --label",
		          CHART_MARKER_LIMIT);
	for (size_t i = 0; i < columns->heights.count; i++) {
		size_t column = columns->heights.items[i];
		size_t series =
			add_key(reader, &chart->series, columns->by,
		                columns->heights.count > 1 ? table_name(table, column) : none);
		struct point point = {(double)x, read_height(reader, i), series & 0xffffff,
		                      panel & 0xff, .marker = marker & 0xff};

		if (series == CHART_SERIES_LIMIT && chart->request.style != STYLE_HEATMAP)
			table_die(table,
			          "--by gives more than %d series; choose some, or try --heatmap",
			          CHART_SERIES_LIMIT);
		add_point(reader, point, i, !isnan(point.height) && heights++ == 0);
	}
}

static void add_names(struct buffer *label, const struct table *table, struct column_list list)
{
	for (size_t i = 0; i < list.count; i++) {
		buffer_add_string(label, i > 0 ? ", " : "");
		buffer_add(label, table_name(table, list.items[i]));
	}
}

/* The user's own label cannot know of a conversion, so then it gets the unit too. */
static void finish_label(struct buffer *label, const char *given, struct axis_unit unit)
{
	if (given) {
		label->size = 0;
		cell_escape(label, text_of(given));
	}
	if (!unit.unit || (given && !unit.is_converted))
		return;
	char *ending = string_format("(%s)", unit.unit->name.data);

	if (!text_ends(buffer_text(label), ending))
		buffer_printf(label, " %s", ending);
	free(ending);
}

static void write_labels(const struct reader *reader, struct axis_unit x, struct axis_unit height)
{
	struct chart *chart = reader->chart;
	const struct table *table = reader->table;
	const struct columns *columns = &reader->columns;
	struct text metric =
		reader->metrics.count == 1 ? dictionary_key(&reader->metrics, 0) : text_of("");
	bool is_metric =
		metric.size > 0 &&
		text_equal_folded(table_name(table, *columns->heights.items), text_of("value"));
	struct number number;

	if (is_metric) {
		buffer_add(&chart->height_label, metric);
	} else {
		buffer_add(&chart->title, metric);
		add_names(&chart->height_label, table, columns->heights);
	}
	/* The extractors' long tables all give `time` in seconds. */
	if (!x.unit && columns->units[0] != TABLE_ABSENT && columns->metric != TABLE_ABSENT &&
	    text_is(buffer_text(&chart->x.label), "time") &&
	    columns->x.orders[0].rule != ORDER_DATE &&
	    parse_number(dictionary_key(&chart->x.cells, 0), '.', &number))
		x.unit = unit_of(text_of("s"));
	finish_label(&chart->title, chart->request.title, (struct axis_unit){0});
	finish_label(&chart->height_label, chart->request.y_label, height);
	finish_label(&chart->x.label, chart->request.x_label, x);
}

/* Some names say what perfect scaling is, however far from it the values are. */
static void ideal_from_name(struct chart *chart, struct text name)
{
	char *string = text_copy(name);

	if (strcasestr(string, "efficiency"))
		chart->request.ideal = IDEAL_FLAT;
	else if (strcasestr(string, "speedup"))
		chart->request.ideal = IDEAL_RISING;
	free(string);
}

/* The names of several columns of -y are one more part of a series' name, and stay as given. */
static void begin_dimension(struct dimension *dimension, const struct table *table,
                            struct column_list list, bool has_height_names)
{
	dimension->column_count = list.count + has_height_names;
	dimension->orders = allocate(list.count + 1, sizeof *dimension->orders);
	for (size_t i = 0; i < list.count; i++)
		dimension->orders[i] = list.orders[i];
	dimension->orders[list.count].rule = ORDER_GIVEN;
	add_names(&dimension->label, table, list);
}

static void begin(struct reader *reader)
{
	struct chart *chart = reader->chart;
	const struct table *table = reader->table;
	const struct columns *columns = &reader->columns;
	bool has_units = columns->x_unit != TABLE_ABSENT;

	begin_dimension(&chart->x, table, columns->x, false);
	begin_dimension(&chart->series, table, columns->by, columns->heights.count > 1);
	begin_dimension(&chart->facets, table, columns->facet, false);
	begin_dimension(&chart->markers, table, columns->marker, false);
	chart->x.has_groups = columns->x.count == 2;
	chart->has_named_series = chart->series.column_count > 0;
	if (columns->heights.count == 1)
		add_names(&chart->only_height, table, columns->heights);
	dictionary_add(&chart->notes, text_of(""));
	for (size_t i = 0; i < columns->tips.count; i++) {
		buffer_add_byte(&chart->tip_names, '\t');
		buffer_add(&chart->tip_names, table_name(table, columns->tips.items[i]));
	}
	for (size_t i = 0; i < columns->heights.count; i++) {
		has_units |= columns->units[i] != TABLE_ABSENT;
		chart->has_sizes |= columns->heights.orders[i].rule == ORDER_SIZE;
	}
	if (has_units)
		reader->units = grow(NULL, &reader->unit_capacity, 1, sizeof *reader->units);
}

static void finish(struct reader *reader)
{
	struct chart *chart = reader->chart;
	struct axis_unit x = {0}, height = {0};

	if (reader->strays > 0)
		warn("%zu of the values lie outside their error bars; LOW and HIGH are the bars' "
		     "ends, not their lengths",
		     reader->strays);
	if (chart->request.ideal == IDEAL_GUESSED)
		ideal_from_name(chart, table_name(reader->table, reader->columns.heights.items[0]));
	chart->request.has_own_scales |= reader->metrics.count > 1 && !reader->has_mixed_panel &&
	                                 chart->request.style != STYLE_HEATMAP;
	if (reader->units)
		units_settle(chart, reader->units, &x, &height);
	write_labels(reader, x, height);
	columns_free(&reader->columns);
	buffer_free(&reader->key);
	dictionary_free(&reader->metrics);
	unit_cache_free(&reader->unit_cache);
	free(reader->units);
}

bool rows_read(struct chart *chart, struct table *table)
{
	if (!table_next(table))
		return false;
	struct reader reader = {chart, table, columns_find(&chart->request, table)};

	begin(&reader);
	do
		read_row(&reader);
	while (table_next(table));
	finish(&reader);
	return true;
}
