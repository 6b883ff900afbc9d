#include "common/table/names.h"

#include <stdio.h>

#include "common/base/report.h"
#include "common/table/row.h"

static bool stops_at(struct text text, size_t at, const char *stops)
{
	return at == text.size || strchr(stops, text.data[at]);
}

struct text name_take(struct text *rest, const char *stops)
{
	struct text text = text_trim(*rest);

	for (size_t at = 1; text_starts(text, "{") && at < text.size; at++) {
		size_t after = at + 1;

		while (!stops_at(text, after, stops) && is_blank(text.data[after]))
			after++;
		if (text.data[at] == '}' && stops_at(text, after, stops)) {
			*rest = text_between(text.data + after, text_end(*rest));
			return (struct text){text.data + 1, at - 1};
		}
	}
	size_t size = 0;
	while (!stops_at(*rest, size, stops))
		size++;
	text = (struct text){rest->data, size};
	*rest = text_after(*rest, size);
	return text_trim(text);
}

struct strings names_split(const char *option, const struct strings *arguments)
{
	struct strings names = {0};

	for (size_t i = 0; i < arguments->count; i++) {
		struct text rest = text_of(arguments->items[i]);

		do {
			struct text name = name_take(&rest, ",");

			if (name.size == 0)
				die_usage("%s %s: a column name is missing", option,
				          quote(text_of(arguments->items[i])).string);
			strings_add(&names, text_copy(name));
		} while (text_take(&rest, ","));
	}
	return names;
}

const char *name_unquote(const char *argument)
{
	struct text rest = text_of(argument);

	return text_copy(name_take(&rest, ""));
}

size_t names_find(const struct dictionary *names, const char *name)
{
	struct buffer cell = {0};
	size_t found = dictionary_find(names, text_of(name)), fits = 0;

	if (found != DICTIONARY_ABSENT)
		return found;
	cell_escape(&cell, text_of(name));
	found = dictionary_find(names, buffer_text(&cell));
	if (found == DICTIONARY_ABSENT)
		for (size_t i = 0; i < names->count; i++)
			if (text_equal_folded(dictionary_key(names, i), buffer_text(&cell)))
				found = fits++ == 0 ? i : DICTIONARY_ABSENT;
	buffer_free(&cell);
	return found;
}

struct listed names_list(const struct dictionary *names)
{
	enum { LONGEST_NAME = 200, LONGEST_TAIL = 40 };
	struct listed listed = {""};
	size_t size = 0, shown = 0;

	for (; shown < names->count && size < sizeof listed - LONGEST_NAME - LONGEST_TAIL;
	     shown++) {
		struct text name = dictionary_key(names, shown);

		size += (size_t)snprintf(
			listed.string + size, sizeof listed - size, "%s%.*s", shown ? ", " : "",
			name.size < LONGEST_NAME ? (int)name.size : LONGEST_NAME, name.data);
	}
	if (shown < names->count)
		snprintf(listed.string + size, sizeof listed - size, " and %zu more",
		         names->count - shown);
	return listed;
}
