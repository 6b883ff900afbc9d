#include "common/table/where.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/parse.h"
#include "common/table/names.h"
#include "common/table/row.h"

enum { LESS = 1, SAME = 2, MORE = 4, OTHER = LESS | MORE };

/* A longer sign comes before its own start. */
static const struct comparison {
	const char *sign;
	enum { OF_TEXT, OF_PATTERN, OF_NUMBER } kind;
	unsigned accepted;
} comparisons[] = {
	{"!=", OF_TEXT, OTHER},         {"=", OF_TEXT, SAME},           {"!~", OF_PATTERN, OTHER},
	{"~", OF_PATTERN, SAME},        {"<=", OF_NUMBER, LESS | SAME}, {"<", OF_NUMBER, LESS},
	{">=", OF_NUMBER, MORE | SAME}, {">", OF_NUMBER, MORE},
};

static const struct comparison *take_comparison(struct text *rest)
{
	for (size_t i = 0; i < COUNT_OF(comparisons); i++)
		if (text_take(rest, comparisons[i].sign))
			return &comparisons[i];
	return NULL;
}

struct condition condition_parse(const char *argument)
{
	struct text rest = text_of(argument), name = name_take(&rest, "=!~<>");
	struct quoted quoted = quote(text_of(argument));

	if (text_starts(rest, "=="))
		die_usage("--where %s: write = for equality, or ~^= for text that starts with =",
		          quoted.string);
	const struct comparison *comparison = take_comparison(&rest);
	if (!comparison || name.size == 0)
		die_usage("--where %s: expected COL, one of = != ~ !~ < <= > >=, and a value",
		          quoted.string);
	struct condition condition = {.numeric = comparison->kind == OF_NUMBER,
	                              .accepted = comparison->accepted,
	                              .text = text_trim(rest)};
	if (comparison->kind == OF_PATTERN)
		condition.pattern = pattern_compile("--where", rest.data);
	if (condition.numeric &&
	    !(parse_number(rest, '.', &condition.number) && number_present(condition.number)))
		die_usage("--where %s: %s is not a number", quoted.string, quote(rest).string);
	condition.name = text_copy(name);
	return condition;
}

void condition_free(struct condition *condition)
{
	free(condition->name);
	pattern_free(condition->pattern);
	buffer_free(&condition->scratch);
}

bool condition_holds_for_text(struct condition *condition, struct text cell)
{
	struct text text = cell_unescape(text_trim(cell), &condition->scratch);
	bool same = condition->pattern ? pattern_matches(condition->pattern, text)
	                               : text_equal(text, condition->text);

	return condition->accepted & (same ? SAME : OTHER);
}

bool condition_holds_for_number(const struct condition *condition, struct number number)
{
	if (!number_present(number))
		return false;
	int order = number_compare(number, condition->number);
	return condition->accepted & (order < 0 ? LESS : order > 0 ? MORE : SAME);
}
