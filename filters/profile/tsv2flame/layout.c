#include "filters/profile/tsv2flame/layout.h"

#include "common/base/memory.h"

/* The totals of the costs that are above 0, and that `unless` has no total for. */
static struct number *positive_totals(const struct costs *costs, const struct call_tree *tree,
                                      const struct number *unless)
{
	struct costs kept = {0};

	for (uint32_t node = 0; node < call_tree_count(tree); node++)
		if (number_sign(costs_at(costs, node)) > 0 &&
		    !(unless && number_sign(unless[node]) != 0))
			costs_add(&kept, node, costs_at(costs, node));
	struct number *totals = costs_totals(&kept, tree);
	free(kept.values);
	return totals;
}

struct tower {
	const struct call_visit *visits;
	uint32_t count;
	double whole, least_share;
};

static void add_tower(struct layout *layout, const struct tower *tower, const struct number *widths,
                      bool is_aside)
{
	double *next_left =
		allocate((size_t)tower->count + 1, sizeof *next_left); /* at each depth */

	next_left[0] = layout->width;
	for (uint32_t at = 0; at < tower->count; at++) {
		struct call_visit visit = tower->visits[at];
		struct frame frame = {visit.node, visit.depth, next_left[visit.depth],
		                      number_to_double(widths[visit.node]) / tower->whole,
		                      is_aside};

		next_left[visit.depth] += frame.share;
		next_left[visit.depth + 1] = frame.left;
		if (!(frame.share > 0))
			continue;
		if (frame.share < tower->least_share && visit.depth > 0) {
			layout->is_pruned |= !is_aside;
			continue;
		}
		layout->frames =
			grow(layout->frames, &layout->capacity, layout->count + 1, sizeof frame);
		layout->frames[layout->count++] = frame;
		layout->depth = visit.depth > layout->depth ? visit.depth : layout->depth;
	}
	layout->width = next_left[0];
	free(next_left);
}

void layout_build(struct layout *layout, const struct cost_tree *costs, double least_share)
{
	const double gap = 0.01;
	const struct call_tree *tree = &costs->tree;
	struct number *widths = positive_totals(&costs->self, tree, NULL);
	struct call_visit *visits = cost_tree_walk(costs, NULL);

	*layout = (struct layout){.totals = costs_totals(&costs->self, tree),
	                          .base_totals = costs_totals(&costs->base, tree),
	                          .vanished = positive_totals(&costs->base, tree, widths)};
	double whole = number_to_double(widths[CALL_ROOT]),
	       gone = number_to_double(layout->vanished[CALL_ROOT]);
	struct tower tower = {visits, call_tree_count(tree), whole > 0 ? whole : gone, least_share};

	if (whole > 0)
		add_tower(layout, &tower, widths, false);
	if (gone > 0) {
		layout->width += whole > 0 ? gap * (1 + gone / whole) : 0;
		add_tower(layout, &tower, layout->vanished, true);
	}
	free(widths);
	free(visits);
}

void layout_free(struct layout *layout)
{
	free(layout->frames);
	free(layout->totals);
	free(layout->base_totals);
	free(layout->vanished);
}
