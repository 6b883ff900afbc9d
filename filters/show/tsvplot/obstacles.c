#include "filters/show/tsvplot/obstacles.h"

#include <math.h>

#include "common/base/memory.h"
#include "filters/show/tsvplot/look.h"

void obstacles_add(struct obstacles *obstacles, enum obstacle_kind kind, struct stroke stroke)
{
	obstacles->strokes[kind] = grow(obstacles->strokes[kind], &obstacles->capacities[kind],
	                                obstacles->counts[kind] + 1, sizeof stroke);
	obstacles->strokes[kind][obstacles->counts[kind]++] = stroke;
}

/* Of the points in one small square, the first stands for all. `taken` has those squares. */
static void add_track(struct obstacles *obstacles, const struct frame *frame, struct track track,
                      struct dictionary *taken)
{
	bool has_line = look_of(frame->chart, track.start->series, 0).has_line;
	struct spot last = {(double)NAN, (double)NAN};

	for (const struct point *at = track.start; at < track.end; at++) {
		struct spot spot = frame_spot(frame, at->x, at->height);

		if (frame_holds(frame, spot)) {
			long square[] = {lround(spot.x / LOOK_DOT), lround(spot.y / LOOK_DOT)};

			if (!dictionary_add_new(taken,
			                        (struct text){(char *)square, sizeof square}))
				continue;
			obstacles_add(obstacles, OBSTACLE_MARKER, (struct stroke){spot, spot, 0.3});
		}
		if (has_line && (frame_holds(frame, last) || frame_holds(frame, spot)) &&
		    !isnan(last.y + spot.y))
			obstacles_add(obstacles, OBSTACLE_LINE, (struct stroke){last, spot, 0});
		last = spot;
	}
}

struct obstacles obstacles_of(const struct frame *frame, struct box legend)
{
	struct obstacles obstacles = {0};
	struct dictionary taken = {0};

	for (size_t i = 0; i < frame->panel->track_count; i++)
		add_track(&obstacles, frame, frame->panel->tracks[i], &taken);
	for (int row = 0; row < legend.top - legend.bottom; row++) {
		double y = legend.top - row - 0.5;

		obstacles_add(&obstacles, OBSTACLE_TEXT,
		              (struct stroke){{legend.left, y}, {legend.right, y}, 0.5});
	}
	dictionary_free(&taken);
	return obstacles;
}

static double distance_to(struct spot spot, struct stroke stroke)
{
	double across = stroke.to.x - stroke.from.x, up = stroke.to.y - stroke.from.y;
	double x = spot.x - stroke.from.x, y = spot.y - stroke.from.y;
	double square = across * across + up * up;
	double share = square > 0 ? fmin(fmax((x * across + y * up) / square, 0), 1) : 0;

	return hypot(x - share * across, y - share * up);
}

/* Its sign tells on which side of the stroke the spot lies. */
static double side_of(struct spot spot, struct stroke stroke)
{
	return (stroke.to.x - stroke.from.x) * (spot.y - stroke.from.y) -
	       (stroke.to.y - stroke.from.y) * (spot.x - stroke.from.x);
}

static bool are_apart(double a, double b, double c, double d, double gap)
{
	return (a - c > gap && a - d > gap && b - c > gap && b - d > gap) ||
	       (c - a > gap && c - b > gap && d - a > gap && d - b > gap);
}

static bool touch(struct stroke a, struct stroke b)
{
	double gap = a.radius + b.radius;

	if (are_apart(a.from.y, a.to.y, b.from.y, b.to.y, gap) ||
	    are_apart(a.from.x, a.to.x, b.from.x, b.to.x, gap))
		return false;
	if (side_of(a.from, b) * side_of(a.to, b) < 0 && side_of(b.from, a) * side_of(b.to, a) < 0)
		return true;
	return distance_to(a.from, b) < gap || distance_to(a.to, b) < gap ||
	       distance_to(b.from, a) < gap || distance_to(b.to, a) < gap;
}

size_t obstacles_touching(const struct obstacles *obstacles, enum obstacle_kind kind,
                          struct stroke stroke)
{
	size_t count = 0;

	for (size_t i = 0; i < obstacles->counts[kind]; i++)
		count += touch(stroke, obstacles->strokes[kind][i]);
	return count;
}

void obstacles_free(struct obstacles *obstacles)
{
	for (size_t i = 0; i < OBSTACLE_KINDS; i++)
		free(obstacles->strokes[i]);
}
