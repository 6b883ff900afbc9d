#include "common/table/header.h"

#include "common/base/memory.h"

/* The column whose name is the next cell of `line`. */
static size_t take_name(const struct dictionary *names, struct text *line)
{
	struct text cell = text_cut(line, '\t');

	text_take(&cell, "\xef\xbb\xbf");
	return dictionary_find(names, text_trim(cell));
}

/* For a line of nothing but names. */
static bool has_each_name(const struct dictionary *names, struct text line)
{
	bool *seen = allocate(names->count, sizeof *seen), twice = false;

	for (size_t i = 0; i < names->count && !twice; i++) {
		size_t column = take_name(names, &line);

		twice = seen[column];
		seen[column] = true;
	}
	free(seen);
	return !twice;
}

enum row_kind header_classify(const struct dictionary *names, struct text line)
{
	struct text rest = line;
	bool in_order = true;

	if (text_trim(line).size == 0)
		return ROW_EMPTY;
	for (size_t i = 0; i < names->count; i++) {
		size_t column = take_name(names, &rest);

		if (column == DICTIONARY_ABSENT)
			return ROW_OF_DATA;
		in_order &= column == i;
	}
	if (in_order)
		return ROW_OF_NAMES;
	return has_each_name(names, line) ? ROW_OF_SHUFFLED_NAMES : ROW_OF_DATA;
}

struct suspects header_suspects(const struct dictionary *names)
{
	struct suspects suspects = {{false}};

	for (const char *byte = " \t\r\n\xef"; *byte; byte++)
		suspects.starts[(uint8_t)*byte] = true;
	for (size_t i = 0; i < names->count; i++) {
		struct text name = dictionary_key(names, i);

		if (name.size > 0)
			suspects.starts[(uint8_t)name.data[0]] = true;
	}
	return suspects;
}
