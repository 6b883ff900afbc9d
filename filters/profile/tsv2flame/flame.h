/* One cost tree, drawn as a flame graph or written as folded stacks. */
#ifndef TSV2FLAME_FLAME_H
#define TSV2FLAME_FLAME_H

#include "common/io/output.h"
#include "filters/profile/cost_tree.h"

struct flame_options {
	const char *title;
	double least_share; /* of a frame that is drawn */
	bool is_diff, is_reversed, is_icicle;
};

/*
 * Replaces the tree with one whose paths run from the innermost name outwards. Those under a node
 * with less than `least_share` end there.
 */
void flame_reverse(struct cost_tree *costs, double least_share);

void flame_draw(const struct cost_tree *costs, const struct flame_options *options,
                struct output *output);

void flame_fold(const struct cost_tree *costs, bool is_diff, struct output *output);

/* The text of a cell, with a space for each line break. It lasts until `scratch` changes. */
struct text flame_text(struct text cell, struct buffer *scratch);

#endif
