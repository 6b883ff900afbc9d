/*
 * A dotted path into a document, such as runs.testcases. It passes through every item of an array,
 * unless its next part is a number, which chooses one. A * stands for every key, or every item. A
 * walk keeps the part that is still to go, with a dot after each name; `data` is NULL once the walk
 * has left the path.
 */
#ifndef JSON2TSV_PATH_H
#define JSON2TSV_PATH_H

#include "common/base/text.h"

/* From a path as a user wrote it, with or without jq's leading dot and []. The caller frees it. */
char *path_parse(struct text written);

struct text path_after_key(struct text rest, struct text key);
struct text path_after_item(struct text rest, size_t index);

static inline bool path_is_at_star(struct text rest)
{
	return text_starts(rest, "*.");
}

static inline bool path_is_reached(struct text rest)
{
	return rest.data && rest.size == 0;
}

/* How many bytes two whole paths share, in whole names. */
size_t path_shared(struct text a, struct text b);

/* Without its last dot. */
static inline struct text path_shown(struct text path)
{
	return (struct text){path.data, path.size - (path.size > 0)};
}

#endif
