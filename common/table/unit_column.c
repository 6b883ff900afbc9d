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

/* Whether tsvagg or tsvtree calls a result so that has the unit of the values that gave it. */
static bool is_result(struct text name)
{
	static const char *const results[] = {"sum",   "mean",  "median", "min",  "max",
	                                      "first", "last",  "stdev",  "ci95", "geomean",
	                                      "hmean", "wmean", "self",   "total"};

	for (size_t i = 0; i < COUNT_OF(results); i++)
		if (text_is(name, results[i]))
			return true;
	return text_take(&name, "p") && text_digits(&name).size > 0 &&
	       (name.size == 0 || *name.data == '.');
}

size_t unit_column_of(const struct dictionary *names, size_t column)
{
	struct text name = dictionary_key(names, column);
	size_t found = find_with_ending(names, name, "_unit");

	if (found != DICTIONARY_ABSENT)
		return found;
	if (text_equal_folded(name, text_of("value")) ||
	    (is_result(name) && dictionary_find(names, text_of("value")) == DICTIONARY_ABSENT))
		return names_find(names, "unit");
	if (text_ends(name, "value"))
		return find_with_ending(
			names, (struct text){name.data, name.size - strlen("value")}, "unit");
	return text_ends(name, "_time") ? dictionary_find(names, text_of("time_unit"))
	                                : DICTIONARY_ABSENT;
}

/* Such as ns_per_day, or triad_gflops. Bare flops may be a count. */
static const struct unit *rate_in_name(struct text name)
{
	const char *bar = memrchr(name.data, '_', name.size);
	struct text last = bar ? text_between(bar + 1, text_end(name)) : name;
	bool is_flops = last.size == strlen("gflops") && unit_is_known(last);
	const struct unit *unit = text_find(name, "_per_") ? unit_of(name)
	                          : is_flops               ? unit_of(last)
	                                                   : NULL;

	return unit_direction(unit) == MORE_IS_BETTER ? unit : NULL;
}

const struct unit *unit_in_name(struct text name)
{
	if (!text_ends(name, ")") && !text_ends(name, "]"))
		return rate_in_name(name);
	const char *start = memrchr(name.data, text_ends(name, ")") ? '(' : '[', name.size);
	struct text inside = start ? text_trim(text_between(start + 1, text_end(name) - 1)) : name;

	return start && unit_is_known(inside) ? unit_of(inside) : NULL;
}
