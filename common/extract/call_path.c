#include "common/extract/call_path.h"

#include "common/base/memory.h"

bool call_path_enter(struct call_path *path, size_t depth, struct text name)
{
	if (depth == 0 || depth > path->depth + 1)
		return false;
	path->ends = grow(path->ends, &path->capacity, depth + 1, sizeof *path->ends);
	path->text.size = path->ends[depth - 1];
	if (depth > 1)
		buffer_add_string(&path->text, path->joint);
	buffer_add(&path->text, name);
	path->ends[depth] = path->text.size;
	path->depth = depth;
	return true;
}

struct text call_path_name(const struct call_path *path, size_t depth)
{
	const char *text = buffer_text(&path->text).data;
	size_t start = depth > 1 ? path->ends[depth - 1] + strlen(path->joint) : 0;

	return text_between(text + start, text + path->ends[depth]);
}

void call_path_free(struct call_path *path)
{
	free(path->ends);
	buffer_free(&path->text);
}
