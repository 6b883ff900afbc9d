#include "filters/profile/path_reader.h"

#include "common/base/memory.h"

static size_t common_start(struct text a, struct text b)
{
	enum { STRIDE = 16 };
	size_t most = a.size < b.size ? a.size : b.size, same = 0;

	while (same + STRIDE <= most && memcmp(a.data + same, b.data + same, STRIDE) == 0)
		same += STRIDE;
	while (same < most && a.data[same] == b.data[same])
		same++;
	return same;
}

uint32_t path_reader_find(struct path_reader *reader, struct text path)
{
	if (path.size == 0)
		return CALL_ROOT;
	size_t same = common_start(path, buffer_text(&reader->last)), depth = reader->depth;
	bool ends_name = same == path.size || path.data[same] == ';';

	while (depth > 0 && reader->steps[depth - 1].end >= same + ends_name)
		depth--;
	uint32_t node = depth > 0 ? reader->steps[depth - 1].node : CALL_ROOT;
	for (size_t start = depth > 0 ? reader->steps[depth - 1].end + 1 : 0; start <= path.size;) {
		struct text rest = text_after(path, start), name = text_cut(&rest, ';');

		node = call_tree_child(reader->tree, node,
		                       reader->number_name(reader->tree, name, reader->context));
		if (depth == reader->capacity)
			reader->steps = grow(reader->steps, &reader->capacity, depth + 1,
			                     sizeof *reader->steps);
		reader->steps[depth++] = (struct path_step){start + name.size, node};
		start += name.size + 1;
	}
	reader->depth = depth;
	reader->last.size = same;
	buffer_add(&reader->last, text_after(path, same));
	return node;
}

void path_reader_free(struct path_reader *reader)
{
	buffer_free(&reader->last);
	free(reader->steps);
}
