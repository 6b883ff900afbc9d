#include "filters/show/tsvplot/rows.h"

#include <math.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "filters/show/tsvplot/columns.h"

/* Whether each series or panel has one unit or metric all through, and which. */
struct tie {
	size_t *values, count, capacity;
	bool is_broken;
};

struct reader {
	struct chart *chart;
	struct table *table;
	struct columns columns;
	size_t point_capacity, detail_capacity;
	struct buffer key;

	struct dictionary metrics, units;
	struct tie series_unit, panel_unit, panel_metric;
	size_t strays; /* points outside their own error bars */
};

/* Owners come in order of their numbers. */
static void tie(struct tie *tie, size_t owner, size_t value)
{
	if (owner == tie->count) {
		tie->values = grow(tie->values, &tie->capacity, owner + 1, sizeof value);
		tie->values[tie->count++] = value;
	}
	tie->is_broken |= tie->values[owner] != value;
}

static size_t add_cell(struct dictionary *cells, const struct table *table, size_t column)
{
	return dictionary_add_next(cells,
	                           column == TABLE_ABSENT ? text_of("") : table_key(table, column));
}

/* Adds the row's cells in `list`, and then `last` if it has data, with tabs between them. */
static size_t add_key(struct reader *reader, struct axis *axis, struct column_list list,
                      struct text last)
{
	struct buffer *key = &reader->key;

	if (list.count <= 1 && !last.data)
		return add_cell(&axis->cells, reader->table,
		                list.count ? *list.items : TABLE_ABSENT);
	table_join_keys(reader->table, list.items, list.count, key);
	if (last.data)
		buffer_add(key, last);
	else
		key->size--;
	return dictionary_add_next(&axis->cells, buffer_text(key));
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

static void add_point(struct reader *reader, struct point point, size_t which)
{
	struct chart *chart = reader->chart;

	if (chart->count == CHART_POINT_LIMIT)
		table_die(reader->table,
		          "more than %d rows to draw; reduce them with --where or tsvagg",
		          CHART_POINT_LIMIT);
	point.number = (uint32_t)chart->count++;
	chart->points = grow(chart->points, &reader->point_capacity, chart->count, sizeof point);
	chart->points[point.number] = point;
	if (!chart->request.is_stacked && chart->request.errors.count == 0)
		return;
	chart->details = grow(chart->details, &reader->detail_capacity, chart->count,
	                      sizeof *chart->details);
	chart->details[point.number].error =
		read_error(reader, reader->columns.errors[which], point.height);
}

static void read_row(struct reader *reader)
{
	struct chart *chart = reader->chart;
	struct table *table = reader->table;
	const struct columns *columns = &reader->columns;
	const struct text none = {0};
	size_t x = add_key(reader, &chart->x, columns->x, none);
	size_t panel = add_key(reader, &chart->facets, columns->facet, none);
	size_t unit = add_cell(&reader->units, table, columns->unit);

	if (panel == CHART_PANEL_LIMIT)
		table_die(table, "--facet gives more than %d panels; choose some with --where",
		          CHART_PANEL_LIMIT);
	tie(&reader->panel_unit, panel, unit);
	tie(&reader->panel_metric, panel, add_cell(&reader->metrics, table, columns->metric));
	for (size_t i = 0; i < columns->heights.count; i++) {
		size_t column = columns->heights.items[i];
		size_t series =
			add_key(reader, &chart->series, columns->by,
		                columns->heights.count > 1 ? table_name(table, column) : none);

		if (series == CHART_SERIES_LIMIT && chart->request.style != STYLE_HEATMAP)
			table_die(table,
			          "--by gives more than %d series; choose some, or try --heatmap",
			          CHART_SERIES_LIMIT);
		tie(&reader->series_unit, series, unit);
		add_point(reader,
		          (struct point){(double)x, read_double(table, column), series & 0xffffff,
		                         panel & 0xff},
		          i);
	}
}

static void add_names(struct buffer *label, const struct table *table, struct column_list list)
{
	for (size_t i = 0; i < list.count; i++) {
		buffer_add_string(label, i > 0 ? ", " : "");
		buffer_add(label, table_name(table, list.items[i]));
	}
}

static void finish_label(struct buffer *label, const char *given, struct text unit)
{
	if (given) {
		label->size = 0;
		cell_escape(label, text_of(given));
	} else if (unit.size > 0) {
		buffer_printf(label, " (%.*s)", (int)unit.size, unit.data);
	}
}

static struct text only_key(const struct dictionary *keys)
{
	return keys->count == 1 ? dictionary_key(keys, 0) : text_of("");
}

static void write_labels(const struct reader *reader)
{
	struct chart *chart = reader->chart;
	const struct table *table = reader->table;
	const struct columns *columns = &reader->columns;
	struct text none = text_of(""), metric = only_key(&reader->metrics);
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
	add_names(&chart->x.label, table, columns->x);
	add_names(&chart->series.label, table, columns->by);
	add_names(&chart->facets.label, table, columns->facet);
	/* The extractors' long tables all give `time` in seconds. */
	bool is_time = columns->unit != TABLE_ABSENT && columns->metric != TABLE_ABSENT &&
	               text_is(buffer_text(&chart->x.label), "time") &&
	               parse_number(dictionary_key(&chart->x.cells, 0), '.', &number);

	finish_label(&chart->title, chart->request.title, none);
	finish_label(&chart->height_label, chart->request.y_label, only_key(&reader->units));
	finish_label(&chart->x.label, chart->request.x_label, is_time ? text_of("s") : none);
}

static void give_units(struct axis *axis, const struct tie *tie, const struct dictionary *units)
{
	axis->units = allocate(tie->count, sizeof *axis->units);
	for (size_t i = 0; i < tie->count; i++)
		axis->units[i] = text_copy(dictionary_key(units, tie->values[i]));
}

/* Values of different kinds must be told apart, by their panels or their series. */
static void part_units(const struct reader *reader)
{
	struct chart *chart = reader->chart;
	const struct dictionary *units = &reader->units;
	bool is_heatmap = chart->request.style == STYLE_HEATMAP;

	if (reader->metrics.count > 1 && !reader->panel_metric.is_broken && !is_heatmap)
		chart->request.has_own_scales = true;
	if (units->count == 1)
		return;
	if (!reader->panel_unit.is_broken && !is_heatmap) {
		chart->request.has_own_scales = true;
		give_units(&chart->facets, &reader->panel_unit, units);
	} else if (!reader->series_unit.is_broken && !is_heatmap && !chart->request.is_stacked) {
		give_units(&chart->series, &reader->series_unit, units);
	} else {
		warn("the values have several units, such as %s and %s; choose one with --where",
		     quote(dictionary_key(units, 0)).string,
		     quote(dictionary_key(units, 1)).string);
	}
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

static void free_reader(struct reader *reader)
{
	columns_free(&reader->columns);
	buffer_free(&reader->key);
	dictionary_free(&reader->metrics);
	dictionary_free(&reader->units);
	free(reader->series_unit.values);
	free(reader->panel_unit.values);
	free(reader->panel_metric.values);
}

void rows_read(struct chart *chart, struct table *table)
{
	if (!table_next(table))
		table_die(table, "there are no rows to draw");
	struct reader reader = {chart, table, columns_find(&chart->request, table)};

	do
		read_row(&reader);
	while (table_next(table));
	if (reader.strays > 0)
		warn("%zu of the values lie outside their error bars; LOW and HIGH are the bars' "
		     "ends, not their lengths",
		     reader.strays);
	chart->x.has_groups = reader.columns.x.count == 2;
	chart->has_named_series = reader.columns.by.count > 0 || reader.columns.heights.count > 1;
	if (chart->request.ideal == IDEAL_GUESSED)
		ideal_from_name(chart, table_name(table, reader.columns.heights.items[0]));
	write_labels(&reader);
	part_units(&reader);
	free_reader(&reader);
}
