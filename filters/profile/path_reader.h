/*
 * Finds the nodes of paths that come as text, with `;` between the names. Neighbouring lines share
 * most of their path, so only what differs from the last one is looked up.
 */
#ifndef PROFILE_PATH_READER_H
#define PROFILE_PATH_READER_H

#include "common/extract/call_tree.h"

/* Set the first three fields and zero the rest. */
struct path_reader {
	struct call_tree *tree;
	uint32_t (*number_name)(struct call_tree *tree, struct text name, const void *context);
	const void *context;

	struct buffer last;
	struct path_step {
		size_t end; /* of the name in `last` */
		uint32_t node;
	} * steps;
	size_t depth, capacity;
};

/* The node of `path`. It is added, with its callers, if it is new. */
uint32_t path_reader_find(struct path_reader *reader, struct text path);

void path_reader_free(struct path_reader *reader);

#endif
