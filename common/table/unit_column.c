#include "common/table/unit_column.h"

#include "common/base/memory.h"
#include "common/table/names.h"

static size_t find_with_ending(const struct dictionary *names, struct text start,
                               const char *ending)
{
	char *name = string_format("%.*s%s", (int)start.size, start.data, ending);
	size_t found = dictionary_find(names, text_of(name));

	free(name);
	return found;
}

size_t unit_column_of(const struct dictionary *names, size_t column)
{
	struct text name = dictionary_key(names, column);
	size_t found = find_with_ending(names, name, "_unit");

	if (found != DICTIONARY_ABSENT)
		return found;
	if (text_equal_folded(name, text_of("value")))
		return names_find(names, "unit");
	if (text_ends(name, "value"))
		return find_with_ending(
			names, (struct text){name.data, name.size - strlen("value")}, "unit");
	return text_ends(name, "_time") ? dictionary_find(names, text_of("time_unit"))
	                                : DICTIONARY_ABSENT;
}

const struct unit *unit_in_name(struct text name)
{
	if (!text_ends(name, ")") && !text_ends(name, "]"))
		return NULL;
	const char *start = memrchr(name.data, text_ends(name, ")") ? '(' : '[', name.size);
	struct text inside = start ? text_trim(text_between(start + 1, text_end(name) - 1)) : name;

	return start && unit_is_known(inside) ? unit_of(inside) : NULL;
}
