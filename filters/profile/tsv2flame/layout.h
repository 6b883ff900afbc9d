/*
 * Where the frames of a flame graph go. A frame is as wide as its total, and lies over its caller,
 * with its siblings in the order of their names. In a comparison, the paths that have vanished form
 * a second tower on the right, as wide as they were, over copies of the callers that they had.
 */
#ifndef TSV2FLAME_LAYOUT_H
#define TSV2FLAME_LAYOUT_H

#include "filters/profile/cost_tree.h"

struct frame {
	uint32_t node, depth;
	double left, share; /* of the total, or of the base's if nothing is left of that */
	bool is_aside;      /* in the second tower */
};

struct layout {
	struct frame *frames; /* each before those that it calls */
	size_t count, capacity;
	uint32_t depth; /* of the deepest */
	double width;   /* of both towers, as a share */
	bool is_pruned; /* some frames were too narrow */

	/* For each node. */
	struct number *totals, *base_totals;
	struct number *vanished; /* the base's total of the paths under it that have no cost now */
};

/* A negative cost takes no room. There is no frame if nothing does. */
void layout_build(struct layout *layout, const struct cost_tree *costs, double least_share);
void layout_free(struct layout *layout);

#endif
