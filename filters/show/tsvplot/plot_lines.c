/* The clauses for points, lines and ideal lines. */
#include <math.h>

#include "filters/show/tsvplot/look.h"
#include "filters/show/tsvplot/plot.h"

enum {
	MOST_MARKED_POINTS = 50, /* on a line */
	MOST_LARGE_POINTS = 100, /* with no line */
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
	const struct ruler *places = frame_places(plot->frame);
	struct column column = {first, first, first, first};
	double halves = 2 * canvas_pixels(plot->canvas), start = ruler_place(places, first->x);

	for (const struct point *at = first + 1; halves > 0 && is_joined(plot, track, at) &&
	                                         (ruler_place(places, at->x) - start) * halves < 1;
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

/* A few markers tell the line from others, and a point between two gaps needs one to show. */
static void add_crowded_line(struct plot *plot, struct track track)
{
	size_t series = track.start->series;
	ptrdiff_t stride = (track.end - track.start) / MARKERS_ON_CROWDED_LINE;

	buffer_printf(plot_add_clause(plot), "using 1:2 with lines %s",
	              look_line(series, true).string);
	write_crowded_points(plot, track);
	buffer_printf(plot_add_clause(plot), "using 1:2 with points %s linecolor '%s'",
	              look_marker(plot->canvas, series, !plot->chart->has_named_series).string,
	              look_ink(series));
	for (const struct point *at = track.start; at < track.end; at++)
		if (!isnan(at->height) &&
		    ((at - track.start) % stride == 0 ||
		     (!is_joined(plot, track, at) && !is_joined(plot, track, at + 1))))
			plot_write_pair(plot, at->x, at->height, "\n");
	plot_end_data(plot);
}

void plot_add_points(struct plot *plot, struct track track)
{
	size_t series = track.start->series;
	bool is_line = plot->chart->request.style == STYLE_LINES;
	bool is_crowded =
		track.end - track.start > (is_line ? MOST_MARKED_POINTS : MOST_LARGE_POINTS);

	if (is_line && is_crowded && plot->canvas->format) {
		add_crowded_line(plot, track);
		return;
	}
	buffer_printf(plot_add_clause(plot), "using 1:2 with %s ",
	              is_line ? "linespoints" : "points");
	if (!plot->canvas->format)
		buffer_printf(&plot->command, "linetype %zu", series + 1);
	else if (is_line)
		buffer_printf(&plot->command, "%s %s", look_line(series, false).string,
		              look_marker(plot->canvas, series, false).string);
	else
		buffer_printf(&plot->command, "%s linecolor '%s'",
		              look_marker(plot->canvas, series, is_crowded).string,
		              look_ink(series));
	write_points(plot, track);
}

/* Lines that start from the same point, as speedups do, share one. */
void plot_add_ideal(struct plot *plot, const struct track *track)
{
	double from = track->start->x, to = track->end[-1].x;

	for (const struct track *other = plot->frame->panel->tracks; other < track; other++)
		if (other->start->x == from && other->start->height == track->start->height &&
		    other->end[-1].x >= to)
			return;
	buffer_printf(plot_add_clause(plot), "using 1:2 with lines %s",
	              plot->canvas->format ? LOOK_IDEAL : "linetype 0");
	for (int i = 0; i <= IDEAL_STEPS; i++) {
		double x = i < IDEAL_STEPS ? from * pow(to / from, (double)i / IDEAL_STEPS) : to;

		plot_write_pair(plot, x, chart_ideal(plot->chart, *track, x), "\n");
	}
	plot_end_data(plot);
}
