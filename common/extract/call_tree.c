#include "common/extract/call_tree.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/row.h"

/*
 * Open addressing, at most half full. A dictionary would do, but its keys lie apart from its slots,
 * and a large profile then waits for memory three times at every frame.
 */
struct call_slot {
	struct call_edge edge;
	uint32_t node; /* CALL_ROOT when free */
};

static struct call_slot *probe(const struct call_tree *tree, struct call_edge edge)
{
	uint64_t hash = ((uint64_t)edge.parent << 32 | edge.name) * UINT64_C(0x9e3779b97f4a7c15);

	for (size_t at = (size_t)((hash ^ hash >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> 32);;
	     at++) {
		struct call_slot *slot = &tree->slots[at & (tree->slot_count - 1)];

		if (slot->node == CALL_ROOT ||
		    (slot->edge.parent == edge.parent && slot->edge.name == edge.name))
			return slot;
	}
}

static void enlarge(struct call_tree *tree)
{
	if (tree->slot_count > UINT32_MAX / 2)
		die("more than %zu different call paths", tree->slot_count / 2);
	tree->slot_count = tree->slot_count > 0 ? 2 * tree->slot_count : 16;
	tree->edges = reallocate(tree->edges, tree->slot_count / 2, sizeof *tree->edges);
	free(tree->slots);
	tree->slots = allocate(tree->slot_count, sizeof *tree->slots);
	for (uint32_t i = 0; i < tree->edge_count; i++)
		*probe(tree, tree->edges[i]) = (struct call_slot){tree->edges[i], i + 1};
}

uint32_t call_tree_child(struct call_tree *tree, uint32_t parent, uint32_t name)
{
	struct call_edge edge = {parent, name};

	if (tree->edge_count == tree->slot_count / 2)
		enlarge(tree);
	struct call_slot *slot = probe(tree, edge);
	if (slot->node == CALL_ROOT) {
		tree->edges[tree->edge_count] = edge;
		*slot = (struct call_slot){edge, ++tree->edge_count};
	}
	return slot->node;
}

uint32_t call_tree_name(struct call_tree *tree, struct text name)
{
	struct buffer *cell = &tree->scratch;
	size_t known = text_find_byte(name, '\\') ? DICTIONARY_ABSENT
	                                          : dictionary_find(&tree->names, name);

	/* Most names are their own cells. */
	if (known != DICTIONARY_ABSENT)
		return (uint32_t)known;
	cell->size = 0;
	cell_escape(cell, name.size > 0 ? name : text_of("[unknown]"));
	for (char *at = cell->data, *end = at + cell->size;
	     (at = memchr(at, ';', (size_t)(end - at)));)
		*at = ':';
	return (uint32_t)dictionary_add(&tree->names, buffer_text(cell));
}

struct call_visit *call_tree_walk(const struct call_tree *tree, const uint32_t *sorted)
{
	uint32_t count = call_tree_count(tree), node = CALL_ROOT, depth = 0;
	struct call_visit *visits = allocate(count, sizeof *visits);
	struct {
		uint32_t child, sibling; /* the first and the next; CALL_ROOT for none */
	} *links = allocate(count, sizeof *links);

	for (uint32_t i = count - 1; i > 0; i--) {
		uint32_t child = sorted ? sorted[i - 1] : i;
		uint32_t parent = call_tree_edge(tree, child).parent;

		links[child].sibling = links[parent].child;
		links[parent].child = child;
	}
	for (uint32_t i = 1; i < count; i++) {
		if (links[node].child != CALL_ROOT) {
			node = links[node].child;
			depth++;
		} else {
			for (; links[node].sibling == CALL_ROOT; depth--)
				node = call_tree_edge(tree, node).parent;
			node = links[node].sibling;
		}
		visits[i] = (struct call_visit){node, depth};
	}
	free(links);
	return visits;
}

void call_tree_free(struct call_tree *tree)
{
	dictionary_free(&tree->names);
	buffer_free(&tree->scratch);
	free(tree->edges);
	free(tree->slots);
	*tree = (struct call_tree){0};
}
