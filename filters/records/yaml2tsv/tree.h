/* YAML values as nodes, built from events. An alias shares its anchor's nodes and copies none. */
#ifndef YAML2TSV_TREE_H
#define YAML2TSV_TREE_H

#include "common/base/dictionary.h"
#include "filters/records/yaml2tsv/events.h"

enum { MOST_DEPTH = 64 };

/* Nodes are numbered from 1. */
enum { NO_NODE = 0 };

enum node_kind {
	NODE_TEXT,
	NODE_PLAIN, /* a scalar whose spelling decides its type */
	NODE_LIST,
	NODE_MAPPING, /* keys and values by turns */
};

struct node {
	enum node_kind kind;
	size_t line;
	size_t offset, size; /* of a scalar, in `texts` */
	size_t first_child, next_sibling;
};

/* Zeroed but for `events`, it is empty and ready. */
struct tree {
	struct events *events;
	struct node *nodes;
	size_t count, capacity;
	struct buffer texts;

	struct dictionary anchors;
	size_t *anchored; /* the node of each */
	size_t anchor_capacity;
	size_t kept_nodes, kept_texts; /* how much of each an anchor may need */
};

/* Reads the value that the current event starts, up to its last event. NO_NODE on failure. */
size_t tree_read(struct tree *tree);

/* Frees the nodes that no alias can come back to. */
void tree_prune(struct tree *tree);

/* Frees everything, as at the end of a document, and leaves the tree ready. */
void tree_clear(struct tree *tree);

static inline struct text tree_text(const struct tree *tree, const struct node *node)
{
	return (struct text){buffer_text(&tree->texts).data + node->offset, node->size};
}

/* For a value that is nested past MOST_DEPTH. Returns false. */
bool tree_fail_depth(struct tree *tree, size_t line);

#endif
