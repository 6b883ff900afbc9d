#include "filters/records/json2tsv/path.h"

#include "common/base/buffer.h"

static void end_name(struct buffer *path)
{
	if (path->size > 0 && path->data[path->size - 1] != '.')
		buffer_add_byte(path, '.');
}

char *path_parse(struct text written)
{
	struct buffer path = {0};

	while (written.size > 0) {
		struct text rest = written;
		bool opens = text_take(&rest, "[");
		struct text index = text_digits(&rest);

		if (opens && text_take(&rest, "]")) {
			end_name(&path);
			buffer_add(&path, index);
			written = rest;
		} else if (text_take(&written, ".")) {
			end_name(&path);
		} else {
			buffer_add_byte(&path, written.data[0]);
			written = text_after(written, 1);
		}
	}
	end_name(&path);
	buffer_string(&path);
	return path.data;
}

struct text path_after_key(struct text rest, struct text key)
{
	if (path_is_at_star(rest))
		return text_after(rest, strlen("*."));
	if (rest.size <= key.size || rest.data[key.size] != '.' ||
	    !text_equal((struct text){rest.data, key.size}, key))
		return (struct text){0};
	return text_after(rest, key.size + 1);
}

struct text path_after_item(struct text rest, size_t index)
{
	struct text after = rest;
	uint64_t chosen;

	if (path_is_at_star(rest))
		return text_after(rest, strlen("*."));
	if (rest.size == 0 || !text_to_unsigned(text_cut(&after, '.'), &chosen))
		return rest;
	return chosen == index ? after : (struct text){0};
}

size_t path_shared(struct text a, struct text b)
{
	size_t shared = 0;

	for (size_t i = 0; i < a.size && i < b.size && a.data[i] == b.data[i]; i++)
		if (a.data[i] == '.')
			shared = i + 1;
	return shared;
}
