#include "common/table/names.h"

#include <ctype.h>
#include <stdio.h>

#include "common/base/memory.h"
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
			bool is_quoted = text_starts(text_trim(rest), "{");
			struct text name = name_take(&rest, ",");

			if (name.size == 0 && !is_quoted)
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

static struct text lower_case(struct buffer *text)
{
	for (size_t i = 0; i < text->size; i++)
		text->data[i] = (char)tolower((unsigned char)text->data[i]);
	return buffer_text(text);
}

static void fold(const struct dictionary *names, struct folded_names *folded)
{
	struct buffer name = {0};

	folded->columns = allocate(names->count, sizeof *folded->columns);
	for (size_t i = 0; i < names->count; i++) {
		size_t known = folded->names.count;

		buffer_set(&name, dictionary_key(names, i));
		size_t number = dictionary_add(&folded->names, lower_case(&name));
		folded->columns[number] = number == known ? i : DICTIONARY_ABSENT;
	}
	buffer_free(&name);
}

size_t names_look_up(const struct dictionary *names, struct folded_names *folded, struct text name)
{
	struct buffer cell = {0};
	size_t found = dictionary_find(names, name);

	if (found != DICTIONARY_ABSENT)
		return found;
	cell_escape(&cell, name);
	found = dictionary_find(names, buffer_text(&cell));
	if (found == DICTIONARY_ABSENT) {
		if (!folded->columns)
			fold(names, folded);
		size_t number = dictionary_find(&folded->names, lower_case(&cell));
		found = number == DICTIONARY_ABSENT ? number : folded->columns[number];
	}
	buffer_free(&cell);
	return found;
}

void names_free_folded(struct folded_names *folded)
{
	dictionary_free(&folded->names);
	free(folded->columns);
	folded->columns = NULL;
}

size_t names_find(const struct dictionary *names, const char *name)
{
	struct folded_names folded = {0};
	size_t found = names_look_up(names, &folded, text_of(name));

	names_free_folded(&folded);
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

		name = name.size > 0 ? name : text_of("{}");
		size += (size_t)snprintf(
			listed.string + size, sizeof listed - size, "%s%.*s", shown ? ", " : "",
			name.size < LONGEST_NAME ? (int)name.size : LONGEST_NAME, name.data);
	}
	if (shown < names->count)
		snprintf(listed.string + size, sizeof listed - size, " and %zu more",
		         names->count - shown);
	return listed;
}
