#include "filters/tsvplot/chart.h"

#include <math.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/names.h"

/* Past this, gnuplot's own arithmetic on a range overflows. */
static const double largest_drawn = 1e250;

struct reader {
	struct table *table;
	size_t x, height, series, metric, unit; /* columns; the last three may be TABLE_ABSENT */
	size_t point_capacity, unit_capacity;
	bool mixes_units; /* within a series */
};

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
static void settle_heatmap(struct reader *reader)
{
	size_t y = reader->height;

	if (reader->series != TABLE_ABSENT && !holds_text(reader->table, y))
		return;
	reader->height = reader->series != TABLE_ABSENT ? reader->series
	                                                : table_find(reader->table, "value");
	reader->series = y;
	if (reader->height == TABLE_ABSENT || reader->height == y)
		die_usage("--heatmap needs a third column: give --by for its rows");
}

static struct reader start_reading(const struct chart_options *options, struct table *table)
{
	struct reader reader = {table,
	                        table_column(table, options->x),
	                        table_column(table, options->y),
	                        options->by ? table_column(table, options->by) : TABLE_ABSENT,
	                        TABLE_ABSENT,
	                        TABLE_ABSENT};

	if (!table_next(table))
		table_die(table, "there are no rows to draw");
	if (options->style == STYLE_HEATMAP)
		settle_heatmap(&reader);
	if (has_unit_of_value(table_name(table, reader.height))) {
		reader.metric = names_find(&table->names, "metric");
		reader.unit = names_find(&table->names, "unit");
	}
	return reader;
}

static uint32_t add_cell(struct dictionary *cells, const struct table *table, size_t column)
{
	struct text cell = column == TABLE_ABSENT ? text_of("") : table_key(table, column);

	return (uint32_t)dictionary_add_next(cells, cell);
}

static void read_row(struct chart *chart, struct reader *reader)
{
	struct table *table = reader->table;
	size_t known_series = chart->series.cells.count;
	struct point point = {.height = number_to_double(table_number(table, reader->height)),
	                      .series = add_cell(&chart->series.cells, table, reader->series),
	                      .cell = add_cell(&chart->x.cells, table, reader->x)};
	size_t unit = add_cell(&chart->units, table, reader->unit);

	if (chart->count == CHART_POINT_LIMIT)
		table_die(table, "more than %d rows to draw; reduce them with --where or tsvagg",
		          CHART_POINT_LIMIT);
	if (point.series == CHART_SERIES_LIMIT && chart->options->style != STYLE_HEATMAP)
		table_die(table, "--by gives more than %d series; choose some, or try --heatmap",
		          CHART_SERIES_LIMIT);
	add_cell(&chart->metrics, table, reader->metric);
	if (point.series == known_series) {
		chart->series_units = grow(chart->series_units, &reader->unit_capacity,
		                           known_series + 1, sizeof unit);
		chart->series_units[point.series] = unit;
	}
	reader->mixes_units |= chart->series_units[point.series] != unit;
	chart->points =
		grow(chart->points, &reader->point_capacity, chart->count + 1, sizeof point);
	chart->points[chart->count++] = point;
}

static void set_label(struct buffer *label, const char *given, struct text name, struct text unit)
{
	if (given) {
		cell_escape(label, text_of(given));
		return;
	}
	buffer_add(label, name);
	if (unit.size > 0)
		buffer_printf(label, " (%.*s)", (int)unit.size, unit.data);
}

/* The extractors' long tables all give `time` in seconds. */
static struct text unit_of_x(const struct chart *chart, const struct reader *reader)
{
	bool is_time = reader->unit != TABLE_ABSENT && reader->metric != TABLE_ABSENT &&
	               chart->x.scale == SCALE_NUMBERS &&
	               text_is(table_name(reader->table, reader->x), "time");

	return text_of(is_time ? "s" : "");
}

static void write_labels(struct chart *chart, const struct reader *reader)
{
	const struct table *table = reader->table;
	const struct chart_options *options = chart->options;
	struct text none = text_of(""), height = table_name(table, reader->height);
	struct text metric = chart->metrics.count == 1 ? dictionary_key(&chart->metrics, 0) : none;
	struct text unit = chart->units.count == 1 ? dictionary_key(&chart->units, 0) : none;
	bool is_metric = metric.size > 0 && text_equal_folded(height, text_of("value"));

	set_label(&chart->title, options->title, is_metric ? none : metric, none);
	set_label(&chart->height_label, options->y_label, is_metric ? metric : height, unit);
	set_label(&chart->x.label, options->x_label, table_name(table, reader->x),
	          unit_of_x(chart, reader));
	if (reader->series != TABLE_ABSENT)
		buffer_add(&chart->series.label, table_name(table, reader->series));
	if (reader->mixes_units || (chart->units.count > 1 && options->style == STYLE_HEATMAP))
		warn("the values have several units, such as %s and %s; choose one with --where",
		     quote(dictionary_key(&chart->units, 0)).string,
		     quote(dictionary_key(&chart->units, 1)).string);
	if (reader->mixes_units || chart->units.count == 1) {
		free(chart->series_units);
		chart->series_units = NULL;
	}
}

static bool can_draw(double value, bool logarithmic)
{
	return fabs(value) <= largest_drawn && (!logarithmic || value >= 1 / largest_drawn);
}

static void widen(struct range *range, double value)
{
	*range = (struct range){fmin(range->low, value), fmax(range->high, value)};
}

/* A point with no place is dropped. One with no height stays, as a gap in its line. */
static void place_points(struct chart *chart)
{
	const struct chart_options *options = chart->options;
	size_t kept = 0, left_out = 0;

	chart->x_range = chart->height_range = (struct range){HUGE_VAL, -HUGE_VAL};
	for (size_t i = 0; i < chart->count; i++) {
		struct point point = chart->points[i];

		point.x = chart->x.places[point.cell];
		point.series = (uint32_t)chart->series.places[point.series];
		if (can_draw(point.x, options->log_x) && can_draw(point.height, options->log_y)) {
			widen(&chart->x_range, point.x);
			widen(&chart->height_range, point.height);
		} else {
			left_out += isnan(point.height) ? 0 : 1;
			point.height = (double)NAN;
		}
		if (can_draw(point.x, options->log_x))
			chart->points[kept++] = point;
	}
	chart->count = kept;
	if (left_out > 0)
		warn("left out %zu value%s with no place: infinite, without x, or not above 0 on a "
		     "log scale",
		     left_out, left_out == 1 ? "" : "s");
	if (chart->x_range.low > chart->x_range.high)
		die("there are no values to draw");
}

static int by_series_and_x(const void *left, const void *right)
{
	const struct point *a = left, *b = right;

	if (a->series != b->series)
		return a->series < b->series ? -1 : 1;
	return (a->x > b->x) - (a->x < b->x);
}

/* A bar or a cell would hide another; a line only turns back on itself. */
static void check_repeats(const struct chart *chart)
{
	static const char advice[] = "part them with --where or --by, or reduce them with tsvagg";
	const struct point *previous = NULL;

	for (const struct point *at = chart->points; at < chart->points + chart->count; at++) {
		if (isnan(at->height))
			continue;
		if (previous && by_series_and_x(previous, at) == 0) {
			struct quoted x = quote(dictionary_key(&chart->x.cells, at->cell));

			if (chart->options->style != STYLE_LINES)
				die("one series has several values at %s; %s", x.string, advice);
			warn("one line has several values at %s; %s", x.string, advice);
			return;
		}
		previous = at;
	}
}

void chart_read(struct chart *chart, const struct chart_options *options, struct table *table)
{
	static const enum spacing spacings[] = {[STYLE_POINTS] = SPACING_TRUE,
	                                        [STYLE_LINES] = SPACING_TRUE,
	                                        [STYLE_BARS] = SPACING_LISTED,
	                                        [STYLE_HEATMAP] = SPACING_SORTED};
	struct reader reader = start_reading(options, table);

	chart->options = options;
	do
		read_row(chart, &reader);
	while (table_next(table));
	axis_place(&chart->x, spacings[options->style]);
	axis_place(&chart->series, SPACING_SORTED);
	if (options->log_x && chart->x.scale != SCALE_NUMBERS)
		die("--log-x needs points or lines, and only numbers in column %s",
		    quote(table_name(table, reader.x)).string);
	write_labels(chart, &reader);
	place_points(chart);
	qsort(chart->points, chart->count, sizeof *chart->points, by_series_and_x);
	if (options->style != STYLE_POINTS)
		check_repeats(chart);
}

size_t chart_series_end(const struct chart *chart, size_t start)
{
	size_t end = start;

	while (end < chart->count && chart->points[end].series == chart->points[start].series)
		end++;
	return end;
}

void chart_series_name(const struct chart *chart, size_t series, struct buffer *name)
{
	struct text cell = axis_name_at(&chart->series, series), unit = text_of("");

	if (chart->series_units)
		unit = dictionary_key(&chart->units,
		                      chart->series_units[chart->series.order[series]]);
	set_label(name, NULL, cell.size > 0 ? cell : text_of("(empty)"), unit);
}
