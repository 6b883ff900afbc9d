#include "common/table/where.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/date.h"
#include "common/table/names.h"
#include "common/table/table.h"

enum { LESS = 1, SAME = 2, MORE = 4, OTHER = LESS | MORE };

/* A longer sign comes before its own start. */
static const struct comparison {
	const char *sign;
	enum { OF_TEXT, OF_PATTERN, OF_ORDER } kind;
	unsigned accepted;
} comparisons[] = {
	{"!=", OF_TEXT, OTHER},        {"=", OF_TEXT, SAME},          {"!~", OF_PATTERN, OTHER},
	{"~", OF_PATTERN, SAME},       {"<=", OF_ORDER, LESS | SAME}, {"<", OF_ORDER, LESS},
	{">=", OF_ORDER, MORE | SAME}, {">", OF_ORDER, MORE},
};

static const struct comparison *take_comparison(struct text *rest)
{
	for (size_t i = 0; i < COUNT_OF(comparisons); i++)
		if (text_take(rest, comparisons[i].sign))
			return &comparisons[i];
	return NULL;
}

static bool read_bound(struct condition *condition)
{
	condition->numeric = parse_number(condition->text, '.', &condition->number) &&
	                     number_present(condition->number);
	condition->dated = date_parse(condition->text, &condition->date);
	return condition->numeric || condition->dated;
}

struct condition condition_of_option(const char *option, const char *argument)
{
	struct text rest = text_of(argument), name = name_take(&rest, "=!~<>");
	struct quoted quoted = quote(text_of(argument));

	if (text_starts(rest, "=="))
		die_usage("%s %s: write = for equality, or ~^= for text that starts with =", option,
		          quoted.string);
	const struct comparison *comparison = take_comparison(&rest);
	if (!comparison || (name.size == 0 && !text_starts(text_trim(text_of(argument)), "{")))
		die_usage("%s %s: expected COL, one of = != ~ !~ < <= > >=, and a value", option,
		          quoted.string);
	struct condition condition = {.accepted = comparison->accepted, .text = text_trim(rest)};
	if (comparison->kind == OF_PATTERN)
		condition.pattern = pattern_compile(option, rest.data);
	if (comparison->kind == OF_ORDER && !read_bound(&condition))
		die_usage("%s %s: %s %s; < and > take a number, or a date such as 2026-03-31",
		          option, quoted.string, quote(rest).string, parse_fault(rest));
	condition.name = text_copy(name);
	return condition;
}

struct condition condition_parse(const char *argument)
{
	return condition_of_option("--where", argument);
}

void condition_free(struct condition *condition)
{
	free(condition->name);
	pattern_free(condition->pattern);
	buffer_free(&condition->scratch);
}

static bool holds_for_text(struct condition *condition, struct text cell)
{
	struct text text = cell_unescape(text_trim(cell), &condition->scratch);
	bool same = condition->pattern ? pattern_matches(condition->pattern, text)
	                               : text_equal(text, condition->text);

	return condition->accepted & (same ? SAME : OTHER);
}

static bool accepts(const struct condition *condition, int order)
{
	return condition->accepted & (order < 0 ? LESS : order > 0 ? MORE : SAME);
}

bool condition_holds_for_number(const struct condition *condition, struct number number)
{
	return number_present(number) &&
	       accepts(condition, number_compare(number, condition->number));
}

static bool holds_for_date(const struct condition *condition, struct table *table)
{
	struct text cell = table_key(table, condition->column);
	struct number number;
	double date;

	if (date_parse(cell, &date))
		return accepts(condition, (date > condition->date) - (date < condition->date));
	if (parse_number(cell, '.', &number) && !number_present(number))
		return false;
	return input_fail(&table->input,
	                  "%s in column %s is not a date such as 2026-03-31 or 2026-03-31T14:05:00",
	                  quote(cell).string, quote(table_name(table, condition->column)).string);
}

static bool is_of_order(const struct condition *condition)
{
	return condition->numeric || condition->dated;
}

static bool holds_for_order(const struct condition *condition, struct table *table)
{
	struct number number;

	if (condition->dated)
		return holds_for_date(condition, table);
	return table_read_number(table, condition->column, &number) &&
	       condition_holds_for_number(condition, number);
}

/* Text comes first, so that it can keep rows that hold no number away from a numeric test. */
bool conditions_hold(struct condition *conditions, size_t count, struct table *table)
{
	for (struct condition *test = conditions; test < conditions + count; test++)
		if (!is_of_order(test) && !holds_for_text(test, table->cells[test->column]))
			return false;
	for (const struct condition *test = conditions; test < conditions + count; test++)
		if (is_of_order(test) && !holds_for_order(test, table))
			return false;
	return true;
}
