#include "common/table/unit_column.h"

#include "common/base/memory.h"
#include "common/table/names.h"

/* START_unit or STARTunit. names_find() would take any case, but searches every name. */
static size_t find_unit_after(const struct dictionary *names, struct text start, bool has_bar)
{
	static const char *const endings[] = {"unit", "UNIT", "Unit"};
	size_t found = DICTIONARY_ABSENT;

	for (size_t i = 0; i < COUNT_OF(endings) && found == DICTIONARY_ABSENT; i++) {
		char *name = string_format("%.*s%s%s", (int)start.size, start.data,
		                           has_bar ? "_" : "", endings[i]);

		found = dictionary_find(names, text_of(name));
		free(name);
	}
	return found;
}

static bool ends_folded(struct text name, const char *ending)
{
	return name.size >= strlen(ending) &&
	       text_equal_folded(text_after(name, name.size - strlen(ending)), text_of(ending));
}

/* Whether tsvagg or tsvtree calls a result so that has the unit of the values that gave it. */
static bool is_result(struct text name)
{
	static const char *const results[] = {"sum",   "mean",  "median", "min",  "max",
	                                      "first", "last",  "stdev",  "ci95", "geomean",
	                                      "hmean", "wmean", "self",   "total"};

	for (size_t i = 0; i < COUNT_OF(results); i++)
		if (text_equal_folded(name, text_of(results[i])))
			return true;
	return text_take(&name, "p") && text_digits(&name).size > 0 &&
	       (name.size == 0 || *name.data == '.');
}

size_t unit_column_of(const struct dictionary *names, size_t column)
{
	struct text name = dictionary_key(names, column);
	size_t found = find_unit_after(names, name, true);

	if (found != DICTIONARY_ABSENT)
		return found;
	if (text_equal_folded(name, text_of("value")) ||
	    (is_result(name) && dictionary_find(names, text_of("value")) == DICTIONARY_ABSENT))
		return names_find(names, "unit");
	if (ends_folded(name, "value"))
		return find_unit_after(names, (struct text){name.data, name.size - strlen("value")},
		                       false);
	if (ends_folded(name, "_time"))
		return find_unit_after(names, text_after(name, name.size - strlen("time")), true);
	return DICTIONARY_ABSENT;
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
