/* Each label in turn tries many positions, and takes the one that costs least. */
#include "filters/show/tsvplot/labels.h"

#include <math.h>

#include "common/base/memory.h"
#include "common/table/row.h"
#include "filters/show/tsvplot/obstacles.h"

/* What a fault of a position costs, against 1 for each em between a point and its label. */
static const double crossing_cost = 4, confusion_cost = 3, striking_cost = 20;

struct placer {
	const struct frame *frame;
	struct obstacles obstacles;
	double size, half; /* of the font, and half the height of its text */
};

struct candidate {
	double cost;          /* infinite if the label cannot go there */
	struct stroke text;   /* from its first letter to its last */
	struct stroke leader; /* of no length if there is none */
	const char *align;
};

static const struct candidate nowhere = {HUGE_VAL, .align = "left"};

static bool touches(const struct placer *placer, enum obstacle_kind kind, struct stroke stroke)
{
	return obstacles_touching(&placer->obstacles, kind, stroke) > 0;
}

/* Text never covers text or a marker, and seldom a line. */
static double cost_of_text(const struct placer *placer, struct stroke text)
{
	for (int corner = 0; corner < 4; corner++) {
		struct spot end = corner < 2 ? text.from : text.to;

		end.y += corner % 2 ? placer->half - 1e-3 : 1e-3 - placer->half;
		if (!frame_holds(placer->frame, end) ||
		    end.x < placer->frame->box.left + placer->half)
			return HUGE_VAL;
	}
	if (touches(placer, OBSTACLE_TEXT, text) || touches(placer, OBSTACLE_MARKER, text))
		return HUGE_VAL;
	return striking_cost * touches(placer, OBSTACLE_LEADER, text) +
	       crossing_cost * (touches(placer, OBSTACLE_LINE, text) +
	                        touches(placer, OBSTACLE_CURVE, text));
}

static bool write_label(struct placer *placer, struct candidate best, struct text cell)
{
	struct canvas *canvas = placer->frame->canvas;
	struct spot from = best.text.from, to = best.text.to;

	if (isinf(best.cost))
		return false;
	struct spot middle = {(from.x + to.x) / 2, (from.y + to.y) / 2};
	int angle = (int)lround(atan2(to.y - from.y, to.x - from.x) * 180 / M_PI);

	draw_text(canvas,
	          *best.align == 'l'   ? from
	          : *best.align == 'r' ? to
	                               : middle,
	          cell, (struct lettering){best.align, HUGE_VAL, placer->size, angle});
	obstacles_add(&placer->obstacles, OBSTACLE_TEXT, best.text);
	if (best.leader.radius > 0) {
		draw_line(canvas, best.leader.from, best.leader.to,
		          canvas->format ? "linewidth 0.5 linecolor '#606060'" : "linetype 0");
		obstacles_add(&placer->obstacles, OBSTACLE_LEADER, best.leader);
	}
	return true;
}

/* A label `gap` from its point in a direction. One that is not right beside it gets a leader. */
static struct candidate try_near(const struct placer *placer, struct spot point, double width,
                                 double gap, double turn)
{
	const double nearest = 0.9;
	double across = cos(turn), up = sin(turn), half = placer->half;
	struct spot end = {point.x + across * (gap + half), point.y + up * (gap + half)};
	double behind = across > 0.2 ? 0 : across < -0.2 ? 1 : 0.5; /* the share left of `end` */

	if (behind == 0.5) /* over or under a point at the right edge, the text slides inside */
		end.x = fmin(end.x, placer->frame->box.right - width / 2);
	struct candidate it = {.text = {{end.x - behind * width, end.y},
	                                {end.x + (1 - behind) * width, end.y},
	                                half},
	                       .align = behind == 0 || !placer->frame->canvas->format ? "left"
	                                : behind == 1                                 ? "right"
	                                                                              : "center"};

	it.cost = gap + cost_of_text(placer, it.text);
	if (isinf(it.cost))
		return it;
	/* Text seems to belong to any point beside it, even if its leader goes elsewhere. */
	struct stroke around = {it.text.from, it.text.to, half + 0.75};
	if (gap < nearest) {
		it.cost += confusion_cost *
		           (obstacles_touching(&placer->obstacles, OBSTACLE_MARKER, around) > 1);
		return it;
	}
	it.cost += confusion_cost * touches(placer, OBSTACLE_MARKER, around);
	it.leader = (struct stroke){{point.x + across * 0.35, point.y + up * 0.35},
	                            {point.x + across * (gap + 0.1), point.y + up * (gap + 0.1)},
	                            0.01};
	/* A leader that grazes another point seems to start there. This one touches its own. */
	struct stroke beside = {it.leader.from, it.leader.to, 0.25};
	it.cost += striking_cost * touches(placer, OBSTACLE_TEXT, it.leader) +
	           confusion_cost *
	                   ((obstacles_touching(&placer->obstacles, OBSTACLE_MARKER, beside) > 1) +
	                    touches(placer, OBSTACLE_LEADER, it.leader));
	return it;
}

static bool label_point(struct placer *placer, struct spot point, struct text cell)
{
	static const double gaps[] = {0.35, 1, 1.8, 3, 4.5, 6.5, 9, 12};
	/* In sixteenths of a turn from the right, the best first. */
	static const int turns[] = {0, 8, 4, 12, 2, 14, 6, 10, 1, 15, 7, 9, 3, 13, 5, 11};
	const struct canvas *canvas = placer->frame->canvas;
	double width = draw_width(canvas, cell) * placer->size;
	struct candidate best = nowhere;

	for (size_t i = 0; i < COUNT_OF(gaps) && gaps[i] < best.cost; i++)
		for (size_t j = 0; j < COUNT_OF(turns) && gaps[i] < best.cost; j++) {
			struct candidate it =
				try_near(placer, point, width, gaps[i], turns[j] * M_PI / 8);

			best = it.cost < best.cost ? it : best;
		}
	return write_label(placer, best, cell);
}

/* A curve on the canvas. */
struct path {
	struct spot spots[FRAME_CURVE_STEPS + 1];
};

static struct path *trace_curves(struct placer *placer)
{
	const struct frame *frame = placer->frame;
	size_t count = frame->chart->request.curve_count;
	struct path *paths = allocate(count, sizeof *paths);

	for (size_t i = 0; i < count; i++)
		for (size_t step = 0; step <= FRAME_CURVE_STEPS; step++) {
			struct spot value = frame_sample_curve(frame, i, step),
				    *at = &paths[i].spots[step];

			*at = frame_spot(frame, value.x, value.y);
			if (step > 0 && frame_holds(frame, at[-1]) && frame_holds(frame, *at))
				obstacles_add(&placer->obstacles, OBSTACLE_CURVE,
				              (struct stroke){at[-1], *at, 0});
		}
	return paths;
}

/* A label along a curve at one step, over it if `side` is 1 and under it if -1. */
static struct candidate try_along(const struct placer *placer, const struct spot *at, double width,
                                  double side)
{
	bool can_turn = placer->frame->canvas->format;
	double slope = can_turn ? atan2(at[1].y - at[-1].y, at[1].x - at[-1].x) : 0;
	double across = cos(slope), up = sin(slope), away = side * (placer->half + 0.15);
	struct spot middle = {at->x - up * away, at->y + across * away};
	struct candidate it = {.text = {{middle.x - across * width / 2, middle.y - up * width / 2},
	                                {middle.x + across * width / 2, middle.y + up * width / 2},
	                                placer->half},
	                       .align = "center"};

	it.cost = (side < 0) + cost_of_text(placer, it.text);
	for (int end = -1; end <= 1; end += 2) { /* a name should not jut far out over a knee */
		struct spot foot = {at->x + end * across * width / 2, at->y + end * up * width / 2};

		it.cost += !touches(placer, OBSTACLE_CURVE, (struct stroke){foot, foot, 0.7});
	}
	return it;
}

/* Whether another curve runs with this one at a step, as roofs do up to a knee. */
static bool is_shared(const struct placer *placer, const struct path *paths, size_t curve,
                      size_t step)
{
	for (size_t i = 0; i < placer->frame->chart->request.curve_count; i++)
		if (i != curve &&
		    fabs(paths[i].spots[step].y - paths[curve].spots[step].y) < placer->half)
			return true;
	return false;
}

/* Any sharing along a name is bad, and at its middle it is worse than crossing other lines. */
static double cost_of_sharing(const struct placer *placer, const struct path *paths, size_t curve,
                              size_t step, double width)
{
	const struct spot *own = paths[curve].spots;
	size_t reach = (size_t)((width / 2 + placer->half) / (own[1].x - own[0].x));

	if (is_shared(placer, paths, curve, step))
		return striking_cost;
	for (size_t i = step > reach ? step - reach : 0;
	     i <= step + reach && i <= FRAME_CURVE_STEPS; i++)
		if (is_shared(placer, paths, curve, i))
			return 2 * crossing_cost;
	return 0;
}

/* Near the left, where a roof still rises. A curve that is out of the frame finds no room. */
static bool label_curve(struct placer *placer, const struct path *paths, size_t curve)
{
	const struct frame *frame = placer->frame;
	struct buffer cell = {0};
	struct candidate best = nowhere;

	cell_escape(&cell, text_of(frame->chart->request.curves[curve].name));
	double width = draw_width(frame->canvas, buffer_text(&cell)) * placer->size;

	for (size_t step = 1; step < FRAME_CURVE_STEPS; step++) {
		const struct spot *at = &paths[curve].spots[step];

		if (!frame_holds(frame, at[-1]) || !frame_holds(frame, at[1]))
			continue;
		for (int side = 1; side >= -1; side -= 2) {
			struct candidate it = try_along(placer, at, width, side);

			it.cost += fabs((double)step / FRAME_CURVE_STEPS - 0.15) +
			           cost_of_sharing(placer, paths, curve, step, width);
			best = it.cost < best.cost ? it : best;
		}
	}
	bool is_written = write_label(placer, best, buffer_text(&cell));

	buffer_free(&cell);
	return is_written;
}

struct named_point {
	struct spot spot;
	uint32_t label;
	size_t neighbours;
};

static int crowded_first(const void *left, const void *right)
{
	const struct named_point *a = left, *b = right;

	if (a->neighbours != b->neighbours)
		return a->neighbours > b->neighbours ? -1 : 1;
	if (a->spot.x != b->spot.x)
		return a->spot.x < b->spot.x ? -1 : 1;
	return (a->spot.y > b->spot.y) - (a->spot.y < b->spot.y);
}

/* Points in a crowd choose first, while there are still ways out of it. Returns how many fail. */
static size_t label_points(struct placer *placer)
{
	const struct frame *frame = placer->frame;
	const struct track *tracks = frame->panel->tracks;
	struct named_point *points = allocate(CHART_LABEL_LIMIT, sizeof *points);
	size_t count = 0, lost = 0;

	for (size_t i = 0; i < frame->panel->track_count; i++)
		for (const struct point *at = tracks[i].start; at < tracks[i].end; at++) {
			struct spot spot = frame_spot(frame, at->x, at->height);
			uint32_t label = chart_detail(frame->chart, at).label;

			if (label > 0 && frame_holds(frame, spot))
				points[count++] = (struct named_point){
					spot, label,
					obstacles_touching(&placer->obstacles, OBSTACLE_MARKER,
				                           (struct stroke){spot, spot, 2})};
		}
	qsort(points, count, sizeof *points, crowded_first);
	for (size_t i = 0; i < count; i++)
		lost += !label_point(placer, points[i].spot,
		                     dictionary_key(&frame->chart->notes, points[i].label));
	free(points);
	return lost;
}

size_t labels_write(const struct frame *frame, struct box legend)
{
	const struct request *request = &frame->chart->request;

	if (request->curve_count + request->label.count == 0)
		return 0;
	double size = frame->canvas->format ? 0.85 : 1;
	struct placer placer = {frame, obstacles_of(frame, legend), size,
	                        frame->canvas->format ? 0.55 * size : 0.5};
	struct path *paths = trace_curves(&placer);
	size_t lost = 0;

	for (size_t i = 0; i < request->curve_count; i++)
		lost += !label_curve(&placer, paths, i);
	lost += label_points(&placer);
	obstacles_free(&placer.obstacles);
	free(paths);
	return lost;
}
