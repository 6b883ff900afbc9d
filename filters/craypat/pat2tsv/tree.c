#include "filters/craypat/pat2tsv/tree.h"

#include "common/base/memory.h"

static const char joint[] = " / ";

bool tree_enter(struct tree *tree, size_t depth, struct text label)
{
	if (depth == 0 || depth > tree->depth + 1)
		return false;
	tree->ends = grow(tree->ends, &tree->capacity, depth + 1, sizeof *tree->ends);
	tree->path.size = tree->ends[depth - 1];
	if (depth > 1)
		buffer_add_string(&tree->path, joint);
	buffer_add(&tree->path, label);
	tree->ends[depth] = tree->path.size;
	tree->depth = depth;
	return true;
}

struct text tree_label(const struct tree *tree, size_t depth)
{
	const char *path = buffer_text(&tree->path).data;
	size_t start = depth > 1 ? tree->ends[depth - 1] + strlen(joint) : 0;

	return text_between(path + start, path + tree->ends[depth]);
}

void tree_free(struct tree *tree)
{
	free(tree->ends);
	buffer_free(&tree->path);
}
