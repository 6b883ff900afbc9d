/* The clauses for points, lines, ideal lines and curves. */
#include <math.h>

#include "filters/show/tsvplot/look.h"
#include "filters/show/tsvplot/plot.h"

enum {
	MARKERS_ON_CROWDED_LINE = 12,
	PIECE = 16, /* points in a path: cairo takes quadratic time over one that crosses itself */
	IDEAL_STEPS = 64,
};

static bool is_gap(struct track track, const struct point *point)
{
	return point < track.start || point >= track.end || isnan(point->height);
}

/* Whether a line goes from the point before this one to it. Groups of names have lines apart. */
static bool is_joined(const struct plot *plot, struct track track, const struct point *point)
{
	return point > track.start && !is_gap(track, point) && !is_gap(track, point - 1) &&
	       !(plot->chart->x.has_groups && point->x > point[-1].x + 1);
}

/* An empty line breaks a line. */
static void write_points(const struct plot *plot, struct track track)
{
	for (const struct point *at = track.start; at < track.end; at++) {
		if (isnan(at->height))
			continue;
		if (!is_joined(plot, track, at) && at > track.start)
			buffer_add_byte(&plot->canvas->script, '\n');
		plot_write_pair(plot, at->x, at->height, "\n");
	}
	plot_end_data(plot);
}

/* Joined points in half a pixel's width. The first, last, lowest and highest draw them all. */
struct column {
	const struct point *first, *last, *lowest, *highest;
};

static struct column find_column(const struct plot *plot, struct track track,
                                 const struct point *first)
{
	const struct scale *positions = frame_positions(plot->frame);
	struct column column = {first, first, first, first};
	double halves = plot->chart->request.is_in_order ? 0 : 2 * canvas_pixels(plot->canvas);
	double start = scale_position(positions, first->x);

	for (const struct point *at = first + 1;
	     halves > 0 && is_joined(plot, track, at) &&
	     (scale_position(positions, at->x) - start) * halves < 1;
	     at++) {
		column.last = at;
		column.lowest = at->height < column.lowest->height ? at : column.lowest;
		column.highest = at->height > column.highest->height ? at : column.highest;
	}
	return column;
}

static void write_crowded_points(const struct plot *plot, struct track track)
{
	struct column column = {0};
	size_t written = 0;

	for (const struct point *at = track.start; at < track.end; at++) {
		if (isnan(at->height))
			continue;
		if (!column.last || at > column.last)
			column = find_column(plot, track, at);
		if (at != column.first && at != column.last && at != column.lowest &&
		    at != column.highest)
			continue;
		if (!is_joined(plot, track, at) && at > track.start)
			buffer_add_byte(&plot->canvas->script, '\n');
		else if (++written % PIECE == 0)
			plot_write_pair(plot, at->x, at->height, "\n\n");
		plot_write_pair(plot, at->x, at->height, "\n");
	}
	plot_end_data(plot);
}

static bool is_alone(const struct plot *plot, struct track track, const struct point *point)
{
	return !is_gap(track, point) && !is_joined(plot, track, point) &&
	       !is_joined(plot, track, point + 1);
}

/*
 * A line that has no marker on every point. A few tell it from other lines, unless it is to have
 * none. A point between two gaps needs one to show at all.
 */
static void add_bare_line(struct plot *plot, struct track track, struct look look)
{
	bool is_crowded = look_is_crowded(look, track), is_picture = plot->canvas->format;
	ptrdiff_t stride =
		look.has_markers ? (track.end - track.start) / MARKERS_ON_CROWDED_LINE : 0;
	bool is_large = look.has_markers && plot->chart->has_named_series;
	struct buffer *clause = plot_add_clause(plot);

	if (is_picture)
		buffer_printf(clause, "using 1:2 with lines %s",
		              look_line(look, is_crowded).string);
	else
		buffer_printf(clause, "using 1:2 with lines linetype %d", track.start->series + 1);
	(is_crowded ? write_crowded_points : write_points)(plot, track);
	size_t start = plot->canvas->script.size;

	for (const struct point *at = track.start; at < track.end; at++)
		if (is_alone(plot, track, at) ||
		    (stride > 0 && (at - track.start) % stride == 0 && !isnan(at->height)))
			plot_write_pair(plot, at->x, at->height, "\n");
	if (plot->canvas->script.size == start)
		return;
	clause = plot_add_clause(plot);
	if (is_picture)
		buffer_printf(
			clause, "using 1:2 with points %s linecolor '%s'",
			look_marker(plot->canvas, look, is_large ? LOOK_MARKER : LOOK_DOT).string,
			look.ink);
	else
		buffer_printf(clause, "using 1:2 with points linetype %d", track.start->series + 1);
	plot_end_data(plot);
}

void plot_add_points(struct plot *plot, struct track track)
{
	struct look look = look_of(plot->chart, track.start->series, track.start->marker);
	bool is_crowded = look_is_crowded(look, track);

	if (look.has_line && (!look.has_markers || (is_crowded && plot->canvas->format))) {
		add_bare_line(plot, track, look);
		return;
	}
	buffer_printf(plot_add_clause(plot), "using 1:2 with %s ",
	              look.has_line ? "linespoints" : "points");
	if (!plot->canvas->format)
		buffer_printf(&plot->command, "linetype %d", track.start->series + 1);
	else if (look.has_line)
		buffer_printf(&plot->command, "%s %s", look_line(look, false).string,
		              look_marker(plot->canvas, look, LOOK_MARKER).string);
	else
		buffer_printf(
			&plot->command, "%s linecolor '%s'",
			look_marker(plot->canvas, look, is_crowded ? LOOK_DOT : LOOK_MARKER).string,
			look.ink);
	write_points(plot, track);
}

/* To the eye: a thousandth is less than a line is wide. */
static bool share_ideal(const struct chart *chart, struct track a, struct track b)
{
	return fabs(chart_ideal(chart, a, b.start->x) - b.start->height) <=
	       1e-3 * fabs(b.start->height);
}

/* Tracks whose first points lie on one ideal line, as those of speedups do, share it. */
void plot_add_ideal(struct plot *plot, const struct track *track)
{
	const struct panel *panel = plot->frame->panel;
	double from = track->start->x, to = track->end[-1].x;

	for (const struct track *other = panel->tracks; other < panel->tracks + panel->track_count;
	     other++) {
		if (other < track && share_ideal(plot->chart, *other, *track))
			return;
		if (other > track && share_ideal(plot->chart, *track, *other)) {
			from = fmin(from, other->start->x);
			to = fmax(to, other->end[-1].x);
		}
	}
	buffer_printf(plot_add_clause(plot), "using 1:2 with lines %s",
	              plot->canvas->format ? LOOK_IDEAL : "linetype 0");
	for (int i = 0; i <= IDEAL_STEPS; i++) {
		double x = i < IDEAL_STEPS ? from * pow(to / from, (double)i / IDEAL_STEPS) : to;

		plot_write_pair(plot, x, chart_ideal(plot->chart, *track, x), "\n");
	}
	plot_end_data(plot);
}

/* A height far off the scale would overflow gnuplot's coordinates, so it is drawn nearer. */
void plot_add_curve(struct plot *plot, size_t curve)
{
	const struct scale *heights = &plot->frame->side;
	size_t start = plot->canvas->script.size;
	double span = heights->shown.high - heights->shown.low;

	for (size_t step = 0; step <= FRAME_CURVE_STEPS; step++) {
		struct spot value = frame_sample_curve(plot->frame, curve, step);

		if (!heights->is_logarithmic && !isnan(value.y))
			value.y = fmax(fmin(value.y, heights->shown.high + 100 * span),
			               heights->shown.low - 100 * span);
		if (!isnan(value.y))
			plot_write_pair(plot, value.x, value.y, "\n");
		else if (plot->canvas->script.size > start &&
		         !text_ends(buffer_text(&plot->canvas->script), "\n\n"))
			buffer_add_byte(&plot->canvas->script, '\n');
	}
	if (plot->canvas->script.size == start)
		return;
	buffer_printf(plot_add_clause(plot), "using 1:2 with lines %s",
	              plot->canvas->format ? "linecolor '" LOOK_CURVE "' linewidth 1.1"
	                                   : "linetype 0");
	plot_end_data(plot);
}
