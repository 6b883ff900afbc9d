/* What is drawn in a frame, for labels to keep clear of. */
#ifndef TSVPLOT_OBSTACLES_H
#define TSVPLOT_OBSTACLES_H

#include "filters/show/tsvplot/frame.h"

/* All that lies within `radius` of a segment: a marker, a piece of a line, or text at any angle. */
struct stroke {
	struct spot from, to;
	double radius;
};

enum obstacle_kind {
	OBSTACLE_TEXT,
	OBSTACLE_MARKER,
	OBSTACLE_LINE,
	OBSTACLE_CURVE,
	OBSTACLE_LEADER,
	OBSTACLE_KINDS
};

struct obstacles {
	struct stroke *strokes[OBSTACLE_KINDS];
	size_t counts[OBSTACLE_KINDS], capacities[OBSTACLE_KINDS];
};

/* Those of the frame's tracks, and of the legend. */
struct obstacles obstacles_of(const struct frame *frame, struct box legend);

void obstacles_add(struct obstacles *obstacles, enum obstacle_kind kind, struct stroke stroke);

/* How many of a kind it touches. */
size_t obstacles_touching(const struct obstacles *obstacles, enum obstacle_kind kind,
                          struct stroke stroke);

void obstacles_free(struct obstacles *obstacles);

#endif
