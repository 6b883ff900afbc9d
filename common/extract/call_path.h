/* The text of a call path, kept up to date while a tree is walked from the top down. */
#ifndef COMMON_EXTRACT_CALL_PATH_H
#define COMMON_EXTRACT_CALL_PATH_H

#include "common/base/buffer.h"

/* Set `joint` and zero the rest. Setting `depth` to 0 starts another tree. */
struct call_path {
	const char *joint;  /* what stands between two names */
	size_t depth;       /* how many names it has */
	struct buffer text; /* after call_path_enter() */

	size_t *ends; /* of each name in `text` */
	size_t capacity;
};

/* Moves to `name` at `depth`, from 1. False, with no change, if it would have no parent. */
bool call_path_enter(struct call_path *path, size_t depth, struct text name);

/* The name at `depth`, from 1 to the path's own. */
struct text call_path_name(const struct call_path *path, size_t depth);

void call_path_free(struct call_path *path);

#endif
