/* The clauses for bars, their hatching and error bars. */
#include <math.h>

#include "filters/show/tsvplot/bars.h"
#include "filters/show/tsvplot/look.h"
#include "filters/show/tsvplot/plot.h"

/* Under this width, in ems, a bar is all outline, and no pattern shows. */
static const double thinnest_outlined = 0.15;

/* The second pair of axes measures the canvas. */
static const char on_canvas[] = "axes x2y2";

static double bar_thickness(const struct plot *plot)
{
	const struct scale *positions = frame_positions(plot->frame);

	return fabs(scale_position(positions, bars_width(plot->chart)) -
	            scale_position(positions, 0));
}

/* A terminal draws only a box's outline, and those of neighbours run together. */
static void add_bar_clause(struct plot *plot, size_t series)
{
	const struct chart *chart = plot->chart;
	bool is_horizontal = chart->request.is_horizontal, is_picture = plot->canvas->format;
	double half = bars_width(chart) / 2;

	if (!is_picture)
		half *= chart->series.cells.count == 1 && !is_horizontal ? 0.7 : 0;
	buffer_printf(plot_add_clause(plot),
	              is_horizontal ? "using 2:1:3:2:($1-%g):($1+%g)"
	                            : "using 1:2:($1-%g):($1+%g):3:2",
	              half, half);
	if (!is_picture)
		buffer_printf(&plot->command, " with boxxyerror linetype %zu", series + 1);
	else
		buffer_printf(&plot->command,
		              " with boxxyerror linecolor '%s' linewidth 0.5 fillstyle solid %s",
		              look_of(chart, series, 0).fill,
		              bar_thickness(plot) < thinnest_outlined ? "noborder"
		                                                      : "border rgb '" LOOK_OUTLINE
		                                                        "'");
}

/* A bar's data are its middle, its end and its start. */
void plot_add_bars(struct plot *plot, struct track track)
{
	const struct scale *heights = frame_heights(plot->frame);

	add_bar_clause(plot, track.start->series);
	for (const struct point *at = track.start; at < track.end; at++)
		if (!isnan(at->height)) {
			plot_write_pair(plot, bars_middle(plot->chart, at),
			                scale_clamp(heights, at->height), " ");
			draw_double(plot->canvas,
			            scale_clamp(heights, chart_detail(plot->chart, at).base), "\n");
		}
	plot_end_data(plot);
}

static void write_stroke(void *context, struct spot from, struct spot to)
{
	buffer_printf(context, "%.2f %.2f %.2f %.2f\n", from.x, from.y, to.x - from.x,
	              to.y - from.y);
}

/* Makes a clause of the data since `start`, if there are any. */
static void end_vectors(struct plot *plot, size_t start, const char *columns, const char *colour,
                        double width)
{
	if (plot->canvas->script.size == start)
		return;
	buffer_printf(plot_add_clause(plot), "%s with vectors nohead linewidth %g linecolor '%s'",
	              columns, width, colour);
	plot_end_data(plot);
}

void plot_add_hatching(struct plot *plot, struct track track)
{
	size_t series = track.start->series;
	struct buffer *script = &plot->canvas->script;
	size_t start = script->size;

	if (!look_hatch_colour(plot->chart, series) || bar_thickness(plot) < thinnest_outlined)
		return;
	for (const struct point *at = track.start; at < track.end; at++) {
		const double inset = CANVAS_PEN / 3; /* spares the outline */

		if (isnan(at->height))
			continue;
		struct box box = bars_box(plot->frame, at);
		box = (struct box){box.left + inset, box.bottom + inset, box.right - inset,
		                   box.top - inset};
		if (box.left < box.right && box.bottom < box.top)
			look_hatch(series, box, write_stroke, script);
	}
	end_vectors(plot, start, on_canvas, look_hatch_colour(plot->chart, series), 0.6);
}

static bool shows_error(const struct plot *plot, const struct point *point)
{
	struct range error = chart_detail(plot->chart, point).error;
	struct range shown = frame_heights(plot->frame)->shown;

	return !isnan(point->height) && error.low <= shown.high && error.high >= shown.low;
}

/* An end that is cut off has no cap. */
static void write_cap(const struct plot *plot, const struct point *point, double height)
{
	const struct scale *positions = frame_positions(plot->frame),
			   *heights = frame_heights(plot->frame);
	double half = plot->chart->request.style == STYLE_BARS ? fmin(bar_thickness(plot) / 4, 0.25)
	                                                       : 0.25;
	double position = scale_position(positions, bars_middle(plot->chart, point));
	double depth = heights->start - scale_position(heights, height);

	if (scale_clamp(heights, height) == height)
		write_stroke(&plot->canvas->script, scale_spot(positions, position - half, depth),
		             scale_spot(positions, position + half, depth));
}

/*
 * A stem's data are its position and its two ends. gnuplot's own error bars rub out what is under
 * them.
 */
static void add_error_bars(struct plot *plot, struct track track, const char *colour, double width)
{
	const struct scale *heights = frame_heights(plot->frame);
	const struct chart *chart = plot->chart;
	struct buffer *script = &plot->canvas->script;
	size_t start = script->size;

	for (const struct point *at = track.start; at < track.end; at++)
		if (shows_error(plot, at)) {
			struct range error = chart_detail(chart, at).error;

			plot_write_pair(plot, bars_middle(chart, at),
			                scale_clamp(heights, error.low), " ");
			draw_double(plot->canvas, scale_clamp(heights, error.high), "\n");
		}
	end_vectors(plot, start,
	            chart->request.is_horizontal ? "using 2:1:($3-$2):(0)"
	                                         : "using 1:2:(0):($3-$2)",
	            colour, width);
	start = script->size;
	for (const struct point *at = track.start; at < track.end && plot->canvas->format; at++)
		if (shows_error(plot, at)) {
			write_cap(plot, at, chart_detail(chart, at).error.low);
			write_cap(plot, at, chart_detail(chart, at).error.high);
		}
	end_vectors(plot, start, on_canvas, colour, width);
}

/* On a dark bar, black needs a white edge to show. */
void plot_add_errors(struct plot *plot, struct track track)
{
	struct look look = look_of(plot->chart, track.start->series, track.start->marker);
	bool is_bar = plot->chart->request.style == STYLE_BARS;

	if (is_bar && plot->canvas->format && look_is_dark(look.fill))
		add_error_bars(plot, track, "white", 1.9);
	add_error_bars(plot, track, is_bar ? "black" : look.ink, 0.9);
}
