#include "filters/records/yaml2tsv/tree.h"

#include "common/base/memory.h"
#include "common/base/report.h"

static size_t add_node(struct tree *tree, struct node node)
{
	tree->nodes = grow(tree->nodes, &tree->capacity, tree->count + 2, sizeof node);
	node.line = events_line(tree->events);
	tree->nodes[++tree->count] = node;
	return tree->count;
}

bool tree_fail_depth(struct tree *tree, size_t line)
{
	return input_fail(events_at(tree->events, line),
	                  "values are nested past the limit of %d levels", MOST_DEPTH);
}

/* The anchor's number. It stands for nothing until its value is complete, so there is no cycle. */
static size_t open_anchor(struct tree *tree, const yaml_char_t *name)
{
	if (!name)
		return DICTIONARY_ABSENT;
	size_t anchor = dictionary_add(&tree->anchors, text_of((const char *)name));
	tree->anchored =
		grow(tree->anchored, &tree->anchor_capacity, anchor + 1, sizeof *tree->anchored);
	tree->anchored[anchor] = NO_NODE;
	return anchor;
}

static size_t close_anchor(struct tree *tree, size_t anchor, size_t node)
{
	if (anchor == DICTIONARY_ABSENT)
		return node;
	if (tree->anchored[anchor] == NO_NODE) /* else one inside took the name over */
		tree->anchored[anchor] = node;
	tree->kept_nodes = tree->count;
	tree->kept_texts = tree->texts.size;
	return node;
}

static size_t read_alias(struct tree *tree, struct text name)
{
	size_t anchor = dictionary_find(&tree->anchors, name);

	if (anchor == DICTIONARY_ABSENT || tree->anchored[anchor] == NO_NODE) {
		input_fail(events_at(tree->events, events_line(tree->events)), "the alias %s %s",
		           quote(name).string,
		           anchor == DICTIONARY_ABSENT
		                   ? "has no anchor; quote text that starts with *"
		                   : "is inside its own anchor");
		return NO_NODE;
	}
	struct node twin = tree->nodes[tree->anchored[anchor]];
	twin.next_sibling = NO_NODE;
	return add_node(tree, twin);
}

/* A tag calls nothing. It says only whether the spelling counts. */
static size_t read_scalar(struct tree *tree, const yaml_event_t *event)
{
	const char *tag = (const char *)event->data.scalar.tag;
	struct text text = {(const char *)event->data.scalar.value, event->data.scalar.length};
	bool plain = tag ? strcmp(tag, YAML_NULL_TAG) == 0 || strcmp(tag, YAML_FLOAT_TAG) == 0
	                 : event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
	size_t node = add_node(tree, (struct node){plain ? NODE_PLAIN : NODE_TEXT,
	                                           .offset = tree->texts.size, .size = text.size});

	buffer_add(&tree->texts, text);
	return close_anchor(tree, open_anchor(tree, event->data.scalar.anchor), node);
}

static size_t read_value(struct tree *tree, int depth);

static size_t read_collection(struct tree *tree, enum node_kind kind, const yaml_char_t *name,
                              int depth)
{
	const yaml_event_t *event = &tree->events->current;
	size_t anchor = open_anchor(tree, name), parent = add_node(tree, (struct node){kind});

	if (depth == MOST_DEPTH)
		tree_fail_depth(tree, events_line(tree->events));
	for (size_t last = NO_NODE; events_next(tree->events);) {
		if (event->type == YAML_SEQUENCE_END_EVENT || event->type == YAML_MAPPING_END_EVENT)
			return close_anchor(tree, anchor, parent);
		size_t child = read_value(tree, depth + 1);
		if (last == NO_NODE)
			tree->nodes[parent].first_child = child;
		else
			tree->nodes[last].next_sibling = child;
		last = child;
	}
	return NO_NODE;
}

static size_t read_value(struct tree *tree, int depth)
{
	const yaml_event_t *event = &tree->events->current;

	switch (event->type) {
	case YAML_ALIAS_EVENT:
		return read_alias(tree, text_of((const char *)event->data.alias.anchor));
	case YAML_SEQUENCE_START_EVENT:
		return read_collection(tree, NODE_LIST, event->data.sequence_start.anchor, depth);
	case YAML_MAPPING_START_EVENT:
		return read_collection(tree, NODE_MAPPING, event->data.mapping_start.anchor, depth);
	default:
		return read_scalar(tree, event);
	}
}

size_t tree_read(struct tree *tree)
{
	return read_value(tree, 0);
}

void tree_prune(struct tree *tree)
{
	tree->count = tree->kept_nodes;
	tree->texts.size = tree->kept_texts;
}

void tree_clear(struct tree *tree)
{
	free(tree->nodes);
	free(tree->anchored);
	buffer_free(&tree->texts);
	dictionary_free(&tree->anchors);
	*tree = (struct tree){tree->events};
}
