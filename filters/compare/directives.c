#include "filters/compare/directives.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/where.h"

struct directive {
	const char *option, *argument;
	struct condition condition;
	bool is_higher, is_name, tests_column_name, was_used;
};

static size_t count_of(const struct series_set *set)
{
	return set->higher.count + set->lower.count;
}

static void parse(struct directive *directive, const struct series_set *set, size_t number)
{
	bool is_higher = number < set->higher.count;
	const char *option = is_higher ? "--higher" : "--lower";
	const char *argument = is_higher ? set->higher.items[number]
	                                 : set->lower.items[number - set->higher.count];

	/* A bare name is a cell of the key, or the name of the column of values. */
	if (!strpbrk(argument, "=~<>")) {
		*directive = (struct directive){option, argument, .is_higher = is_higher,
		                                .is_name = true};
		return;
	}
	*directive = (struct directive){option, argument, condition_of_option(option, argument),
	                                is_higher};
	directive->tests_column_name =
		set->is_wide &&
		names_find(&set->header, directive->condition.name) == set->header.count - 1;
}

void directives_bind(struct series_set *set, struct table *table)
{
	bool is_first = !set->directives;

	if (is_first)
		set->directives = allocate(count_of(set), sizeof *set->directives);
	for (size_t i = 0; i < count_of(set); i++) {
		struct directive *it = &set->directives[i];

		if (is_first)
			parse(it, set, i);
		if (!it->is_name && !it->tests_column_name)
			it->condition.column =
				(is_first ? table_column : table_find)(table, it->condition.name);
	}
}

static bool names(struct directive *directive, const struct series_set *set, size_t series,
                  const struct table *table)
{
	struct text column = dictionary_key(&set->column_names, set->series[series].column);
	struct condition *condition = &directive->condition;

	if (directive->tests_column_name)
		return condition_holds(condition, column);
	if (!directive->is_name)
		return condition->column != TABLE_ABSENT &&
		       condition_holds(condition, table_key(table, condition->column));
	for (struct text key = dictionary_key(&set->keys, series); key.size > 0;)
		if (text_is(text_cut(&key, '\t'), directive->argument))
			return true;
	return text_is(column, directive->argument);
}

void directives_apply(struct series_set *set, size_t series, struct table *table)
{
	struct series *own = &set->series[series];

	for (struct directive *it = set->directives; it < set->directives + count_of(set); it++) {
		if (names(it, set, series, table))
			*(it->is_higher ? &own->is_higher : &own->is_lower) = it->was_used = true;
	}
	if (own->is_higher && own->is_lower)
		die_usage("both --higher and --lower name %s",
		          quote(series_name(set, series)).string);
}

void directives_warn_of_unused(const struct series_set *set)
{
	for (const struct directive *it = set->directives; it < set->directives + count_of(set);
	     it++)
		if (!it->was_used)
			warn("%s %s names no series", it->option,
			     quote(text_of(it->argument)).string);
}
