/* One metric of one run: a call tree, and what each of its paths costs. */
#ifndef PROFILE_COST_TREE_H
#define PROFILE_COST_TREE_H

#include "common/extract/call_tree.h"
#include "common/number/unit.h"

/* An exclusive value for each node. Zeroed, all are 0. */
struct costs {
	struct number *values;
	size_t capacity;
};

static inline struct number costs_at(const struct costs *costs, uint32_t node)
{
	bool is_given = node < costs->capacity && costs->values[node].kind != NUMBER_MISSING;

	return is_given ? costs->values[node] : number_integer(0);
}

void costs_add(struct costs *costs, uint32_t node, struct number value);

/* The inclusive value of each node of the tree. The caller frees them. */
struct number *costs_totals(const struct costs *costs, const struct call_tree *tree);

/* A zeroed one is empty and ready. */
struct cost_tree {
	struct buffer labels; /* cells, each followed by its tab */
	struct buffer metric; /* a cell */
	struct unit_mix mix;  /* all values are in mix.unit */
	struct call_tree tree;
	struct costs self;
	struct costs base; /* of the run that it is compared with */

	struct dictionary ranks; /* where they are kept apart */
	struct costs *by_rank;
	size_t rank_capacity;
};

/*
 * Makes ready for a value in `unit`, which is then converted to mix.unit. Where scales differ, all
 * go to the base. False, with no change, if it is of another kind.
 */
bool cost_tree_meet(struct cost_tree *costs, const struct unit *unit);

/* Adds the paths of `from` under the node `under`, and its values to `to`. Its unit must be met. */
void cost_tree_graft(struct cost_tree *into, uint32_t under, const struct cost_tree *from,
                     struct costs *to);

/* The walk of call_tree_walk() with siblings by name, or by their `totals` and then by name. */
struct call_visit *cost_tree_walk(const struct cost_tree *costs, const struct number *totals);

/* The one order of names. Only equal names tie. */
int cost_tree_compare_names(struct text a, struct text b);

void cost_tree_free(struct cost_tree *costs);

#endif
