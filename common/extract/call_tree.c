#include "common/extract/call_tree.h"

#include "common/base/memory.h"
#include "common/table/row.h"

uint32_t call_tree_name(struct call_tree *tree, struct text name)
{
	struct buffer *cell = &tree->scratch;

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
	dictionary_free(&tree->edges);
	buffer_free(&tree->scratch);
}
