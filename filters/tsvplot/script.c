#include "filters/tsvplot/script.h"

#include <math.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "filters/tsvplot/heatmap.h"
#include "filters/tsvplot/label.h"
#include "filters/tsvplot/ruler.h"

/* Okabe and Ito's colours, which stay apart for the colour-blind, with grey for their yellow. */
static const char *const colours[] = {"#0072b2", "#e69f00", "#009e73", "#d55e00",
                                      "#cc79a7", "#56b4e9", "#000000", "#999999"};
static const int markers[] = {7,  5, 9, 13,
                              11, 6, 4}; /* one fewer, so the pairs take long to recur */

enum { MOST_MARKED_POINTS = 100 };     /* on a line */
static const double group_width = 0.8; /* of the bars at one place */

static double bar_width(const struct chart *chart)
{
	return group_width / (double)chart->series.cells.count;
}

static void write_frame(struct buffer *script, const struct chart *chart,
                        const struct canvas *canvas)
{
	const struct chart_options *options = chart->options;
	struct ruler x = {script, canvas, "x"}, y = {script, canvas, "y"};
	struct range heights = chart->height_range;

	buffer_add_string(script, "set border 3 back\n");
	if (canvas->format)
		buffer_add_string(script, "set grid ytics linetype 1 linecolor '#e0e0e0'\n");
	if (options->style == STYLE_BARS) {
		buffer_printf(script, "set boxwidth %g\nset style fill solid noborder\n",
		              bar_width(chart) * (canvas->format ? 0.92 : 0.7));
		/* A bar's length must mean something, and the least must have one. */
		heights.low = options->log_y ? heights.low * 0.9 : fmin(heights.low, 0);
		heights.high = fmax(heights.high, 0);
	}
	if (chart->x.scale != SCALE_NAMES)
		ruler_label(x, buffer_text(&chart->x.label));
	if (chart->x.scale == SCALE_NAMES)
		ruler_names(x, &chart->x);
	else if (chart->x.scale == SCALE_DATES)
		ruler_dates(x, chart->x_range);
	else
		ruler_numbers(x, chart->x_range, options->log_x);
	ruler_label(y, buffer_text(&chart->height_label));
	ruler_numbers(y, heights, options->log_y);
}

static void write_legend(struct buffer *script, const struct chart *chart,
                         const struct canvas *canvas)
{
	size_t count = chart->series.cells.count, most = canvas->lines * 3 / 2;

	if (count > most)
		warn("%zu series are too many for a legend; choose some, or try --heatmap", count);
	if (!chart->options->by || count > most) {
		buffer_add_string(script, "unset key\n");
		return;
	}
	buffer_add_string(script, "set key outside right top Left reverse samplen 2 width 1");
	buffer_add_string(script, canvas->format ? " spacing 1.3 title " : " title ");
	label_write(script, buffer_text(&chart->series.label), canvas->columns / 3, LABEL_PLAIN);
	buffer_add_byte(script, '\n');
}

static void write_series_title(struct buffer *script, const struct chart *chart, size_t series,
                               const struct canvas *canvas)
{
	struct buffer title = {0};

	buffer_add_string(&title, canvas->format ? "" : " ");
	chart_series_name(chart, series, &title);
	buffer_add_string(script, " title ");
	label_write(script, buffer_text(&title), canvas->columns / 3, LABEL_PLAIN);
	buffer_free(&title);
}

static void write_style(struct buffer *script, const struct chart *chart, size_t series,
                        size_t points, const struct canvas *canvas)
{
	enum style style = chart->options->style;
	bool is_crowded = points > MOST_MARKED_POINTS;
	/* A terminal draws only a box's outline, and those of neighbours run together. */
	const char *bars = canvas->format || chart->series.cells.count == 1 ? "boxes" : "impulses";

	buffer_printf(script, "'-' using 1:2 with %s",
	              style == STYLE_BARS    ? bars
	              : style == STYLE_LINES ? "linespoints"
	                                     : "points");
	if (!canvas->format) {
		buffer_printf(script, " linetype %zu", series + 1);
		return;
	}
	buffer_printf(script, " linecolor '%s'", colours[series % COUNT_OF(colours)]);
	if (style == STYLE_LINES)
		buffer_printf(script, " linewidth %g", is_crowded ? 1 : 1.8);
	/* Even a crowded line has markers, or a point between two gaps would not show. */
	if (style != STYLE_BARS)
		buffer_printf(script, " pointtype %d pointsize %g",
		              markers[series % COUNT_OF(markers)], is_crowded ? 0.25 : 0.7);
}

/* An empty line breaks a line. */
static void write_points(struct buffer *script, const struct chart *chart, size_t start, size_t end)
{
	double shift = 0;

	if (chart->options->style == STYLE_BARS)
		shift = (chart->points[start].series + 0.5) * bar_width(chart) - group_width / 2;
	for (const struct point *point = chart->points + start; point < chart->points + end;
	     point++)
		if (!isnan(point->height)) {
			write_double(script, point->x + shift, " ");
			write_double(script, point->height, "\n");
		} else if (point > chart->points + start && !isnan(point[-1].height)) {
			buffer_add_byte(script, '\n');
		}
	buffer_add_string(script, "e\n");
}

static bool has_heights(const struct chart *chart, size_t start, size_t end)
{
	while (start < end && isnan(chart->points[start].height))
		start++;
	return start < end;
}

static void write_plot(struct buffer *script, const struct chart *chart,
                       const struct canvas *canvas)
{
	const char *opening = "plot ";

	for (size_t start = 0, end; start < chart->count; start = end) {
		end = chart_series_end(chart, start);
		if (!has_heights(chart, start, end))
			continue;
		buffer_add_string(script, opening);
		write_style(script, chart, chart->points[start].series, end - start, canvas);
		write_series_title(script, chart, chart->points[start].series, canvas);
		opening = ", \\\n     ";
	}
	buffer_add_byte(script, '\n');
	for (size_t start = 0, end; start < chart->count; start = end) {
		end = chart_series_end(chart, start);
		if (has_heights(chart, start, end))
			write_points(script, chart, start, end);
	}
}

/* A terminal has no label for y, so there the title names the heights. */
static void write_title(struct buffer *script, const struct chart *chart,
                        const struct canvas *canvas)
{
	struct buffer title = {0};

	buffer_add(&title, buffer_text(&chart->title));
	if (!canvas->format) {
		buffer_add_string(&title, title.size > 0 ? ": " : "");
		buffer_add(&title, buffer_text(&chart->height_label));
	}
	if (!canvas->format && chart->options->style == STYLE_HEATMAP)
		heatmap_explain(&title, chart, canvas);
	if (title.size > 0) {
		buffer_add_string(script, "set title ");
		label_write(script, buffer_text(&title), canvas->columns, LABEL_PLAIN);
		buffer_add_byte(script, '\n');
	}
	buffer_free(&title);
}

void script_write(struct buffer *script, const struct chart *chart, const struct canvas *canvas,
                  const char *path)
{
	buffer_add_string(script, "set encoding utf8\n");
	canvas_write(canvas, script);
	if (path) {
		buffer_add_string(script, "set output ");
		label_write_path(script, path);
		buffer_add_byte(script, '\n');
	}
	write_title(script, chart, canvas);
	buffer_printf(script, "set tics nomirror %s\n", canvas->format ? "out" : "scale 0.1");
	if (chart->options->style == STYLE_HEATMAP) {
		heatmap_write(script, chart, canvas);
	} else {
		write_frame(script, chart, canvas);
		write_legend(script, chart, canvas);
		write_plot(script, chart, canvas);
	}
}
