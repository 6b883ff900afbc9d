#include "filters/profile/cost_tree.h"

#include "common/base/memory.h"
#include "common/number/order.h"

void costs_add(struct costs *costs, uint32_t node, struct number value)
{
	if (node >= costs->capacity)
		costs->values = grow(costs->values, &costs->capacity, (size_t)node + 1,
		                     sizeof *costs->values);
	struct number *sum = &costs->values[node];
	*sum = sum->kind == NUMBER_MISSING ? value : number_add(*sum, value);
}

struct number *costs_totals(const struct costs *costs, const struct call_tree *tree)
{
	uint32_t count = call_tree_count(tree);
	struct number *totals = allocate(count, sizeof *totals);

	for (uint32_t node = 0; node < count; node++)
		totals[node] = costs_at(costs, node);
	for (uint32_t node = count - 1; node != CALL_ROOT; node--) {
		struct number *parent = &totals[call_tree_edge(tree, node).parent];

		*parent = number_add(*parent, totals[node]);
	}
	return totals;
}

static void convert(struct costs *costs, const struct unit *from, const struct unit *to)
{
	for (size_t node = 0; node < costs->capacity; node++)
		costs->values[node] = unit_convert(costs->values[node], from, to);
}

bool cost_tree_meet(struct cost_tree *costs, const struct unit *unit)
{
	const struct unit *before = costs->mix.unit;

	if (!unit_mix_add(&costs->mix, unit))
		return false;
	if (unit_agrees(before, costs->mix.unit))
		return true;
	convert(&costs->self, before, costs->mix.unit);
	convert(&costs->base, before, costs->mix.unit);
	for (size_t i = 0; i < costs->ranks.count; i++)
		convert(&costs->by_rank[i], before, costs->mix.unit);
	return true;
}

void cost_tree_graft(struct cost_tree *into, uint32_t under, const struct cost_tree *from,
                     struct costs *to)
{
	uint32_t *nodes = allocate(call_tree_count(&from->tree), sizeof *nodes);

	nodes[CALL_ROOT] = under;
	for (uint32_t node = 0; node < call_tree_count(&from->tree); node++) {
		struct number value = costs_at(&from->self, node);

		if (node != CALL_ROOT)
			nodes[node] = call_tree_child(
				&into->tree, nodes[call_tree_edge(&from->tree, node).parent],
				(uint32_t)dictionary_add(&into->tree.names,
			                                 call_tree_cell(&from->tree, node)));
		if (number_sign(value) != 0)
			costs_add(to, nodes[node],
			          unit_convert(value, from->mix.unit, into->mix.unit));
	}
	free(nodes);
}

int cost_tree_compare_names(struct text a, struct text b)
{
	int order = order_compare_names(a, b);

	return order != 0 ? order : text_compare(a, b);
}

struct siblings {
	const struct call_tree *tree;
	const struct number *totals;
};

static int compare_nodes(const void *first, const void *second, void *context)
{
	const struct siblings *siblings = context;
	uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
	uint32_t parent_a = call_tree_edge(siblings->tree, a).parent;
	uint32_t parent_b = call_tree_edge(siblings->tree, b).parent;

	if (parent_a != parent_b)
		return parent_a < parent_b ? -1 : 1;
	int order = siblings->totals ? number_compare(siblings->totals[b], siblings->totals[a]) : 0;
	return order != 0 ? order
	                  : cost_tree_compare_names(call_tree_cell(siblings->tree, a),
	                                            call_tree_cell(siblings->tree, b));
}

struct call_visit *cost_tree_walk(const struct cost_tree *costs, const struct number *totals)
{
	uint32_t count = call_tree_count(&costs->tree) - 1;
	uint32_t *sorted = allocate(count, sizeof *sorted);

	for (uint32_t i = 0; i < count; i++)
		sorted[i] = i + 1;
	qsort_r(sorted, count, sizeof *sorted, compare_nodes,
	        &(struct siblings){&costs->tree, totals});
	struct call_visit *visits = call_tree_walk(&costs->tree, sorted);
	free(sorted);
	return visits;
}

void cost_tree_free(struct cost_tree *costs)
{
	for (size_t i = 0; i < costs->ranks.count; i++)
		free(costs->by_rank[i].values);
	free(costs->by_rank);
	free(costs->self.values);
	free(costs->base.values);
	dictionary_free(&costs->ranks);
	call_tree_free(&costs->tree);
	buffer_free(&costs->labels);
	buffer_free(&costs->metric);
	*costs = (struct cost_tree){0};
}
