/*
 * A set of call paths. Each is a node: a name under a parent. Nodes are numbered in order of first
 * appearance, so a parent's number is below its children's, and callers keep what they know of a
 * path in an array under its number. A zeroed tree holds the root alone.
 */
#ifndef COMMON_EXTRACT_CALL_TREE_H
#define COMMON_EXTRACT_CALL_TREE_H

#include "common/base/dictionary.h"

enum { CALL_ROOT = 0 }; /* the empty path, which has no name and no parent */

struct call_edge {
	uint32_t parent, name;
};

struct call_tree {
	struct dictionary names; /* as cells (see row.h), with no `;` */

	struct call_edge *edges; /* for each node but the root */
	uint32_t edge_count;
	struct call_slot *slots;
	size_t slot_count;
	struct buffer scratch;
};

/* How many nodes there are, with the root. */
static inline uint32_t call_tree_count(const struct call_tree *tree)
{
	return tree->edge_count + 1;
}

static inline struct call_edge call_tree_edge(const struct call_tree *tree, uint32_t node)
{
	return tree->edges[node - 1];
}

static inline struct text call_tree_cell(const struct call_tree *tree, uint32_t node)
{
	return dictionary_key(&tree->names, call_tree_edge(tree, node).name);
}

/* The number of a name as a tool gives it. A `;` becomes `:`, and no name at all [unknown]. */
uint32_t call_tree_name(struct call_tree *tree, struct text name);

/* The node of that name under `parent`. It is added if it is new. */
uint32_t call_tree_child(struct call_tree *tree, uint32_t parent, uint32_t name);

static inline uint32_t call_tree_enter(struct call_tree *tree, uint32_t parent, struct text name)
{
	return call_tree_child(tree, parent, call_tree_name(tree, name));
}

struct call_visit {
	uint32_t node, depth; /* the root's depth is 0 */
};

/*
 * Every node from the root on, each followed by all that lie under it. Siblings come in order of
 * appearance, or in the order that they have in `sorted`, which then lists all nodes but the root.
 * The caller frees the result.
 */
struct call_visit *call_tree_walk(const struct call_tree *tree, const uint32_t *sorted);

/* Leaves the root alone. */
void call_tree_free(struct call_tree *tree);

#endif
