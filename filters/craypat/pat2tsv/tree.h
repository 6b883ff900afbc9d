/* The path from the top of a table's tree to the current row. A zeroed tree is empty and ready. */
#ifndef PAT2TSV_TREE_H
#define PAT2TSV_TREE_H

#include "common/base/buffer.h"

struct tree {
	size_t depth;
	struct buffer path; /* the labels of depths 1 and up, joined by " / " */
	size_t *ends;       /* of each label in `path` */
	size_t capacity;
};

/* Moves to a row of `depth`, from 1. False, with no change, if it would have no parent. */
bool tree_enter(struct tree *tree, size_t depth, struct text label);

/* The label on the path at `depth`, from 1 to the tree's own. */
struct text tree_label(const struct tree *tree, size_t depth);

void tree_free(struct tree *tree);

#endif
