#include "common/table/unit_column.h"

#include "common/base/memory.h"
#include "common/table/names.h"

size_t unit_column_of(const struct dictionary *names, size_t column)
{
	struct text name = dictionary_key(names, column);
	char *own = string_format("%.*s_unit", (int)name.size, name.data);
	size_t found = names_find(names, own);

	free(own);
	if (found != DICTIONARY_ABSENT)
		return found;
	if (text_equal_folded(name, text_of("value")))
		return names_find(names, "unit");
	return text_ends(name, "_time") ? names_find(names, "time_unit") : DICTIONARY_ABSENT;
}

const struct unit *unit_in_name(struct text name)
{
	if (!text_ends(name, ")") && !text_ends(name, "]"))
		return NULL;
	const char *start = memrchr(name.data, text_ends(name, ")") ? '(' : '[', name.size);
	struct text inside = start ? text_trim(text_between(start + 1, text_end(name) - 1)) : name;

	return start && unit_is_known(inside) ? unit_of(inside) : NULL;
}
