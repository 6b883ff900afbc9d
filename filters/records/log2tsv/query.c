#include "filters/records/log2tsv/query.h"

#include "common/base/memory.h"
#include "common/base/pattern.h"
#include "common/base/report.h"
#include "common/table/names.h"

static const struct {
	const char *option;
	bool gives_columns, needs_columns;
	bool shares_columns; /* with other rules of its kind */
} kinds[RULE_KINDS] = {
	[RULE_REJECT] = {"--reject"},
	[RULE_REQUIRED] = {"-e", .gives_columns = true},
	[RULE_OPTIONAL] = {"--optional", true, true, true},
	[RULE_EACH] = {"--each", true, true, true},
	[RULE_TABLE] = {"--table", .gives_columns = true, .shares_columns = true},
	[RULE_UNTIL] = {"--until"},
	[RULE_SKIP] = {"--skip"},
};

const char *query_counter(const struct query *query)
{
	return query->shape == ROW_PER_LINE         ? "line"
	       : query->shape == ROW_PER_TABLE_LINE ? "table"
	                                            : NULL;
}

bool query_has_column(const struct query *query, struct text name)
{
	return dictionary_find(&query->columns, name) != DICTIONARY_ABSENT ||
	       (query->ranks && text_is(name, "rank")) ||
	       (query_counter(query) && text_is(name, query_counter(query)));
}

/* The columns from `shared` on may be named again. */
static size_t add_column(struct query *query, const struct rule *rule, struct text name,
                         size_t shared)
{
	size_t column = dictionary_find(&query->columns, name);

	if (query_has_column(query, name) && (column == DICTIONARY_ABSENT || column < shared))
		die_usage("%s %s: two columns would be called %s; give the group another name",
		          rule->option, quote(text_of(rule->expression)).string,
		          quote(name).string);
	return dictionary_add(&query->columns, name);
}

static _Noreturn void ask_for_group(const struct rule *rule)
{
	die_usage("%s %s has no named group to make a column of, such as (?<seconds>\\S+)",
	          rule->option, quote(text_of(rule->expression)).string);
}

static void add_rule(struct query *query, enum rule_kind kind, const char *expression,
                     size_t shared)
{
	struct rule rule = {kind, kinds[kind].option, expression};
	struct pattern *pattern = pattern_compile(rule.option, expression);

	rule.group_count = kinds[kind].gives_columns ? pattern_group_count(pattern) : 0;
	if (rule.group_count == 0 && kinds[kind].needs_columns)
		ask_for_group(&rule);
	rule.columns = allocate(rule.group_count, sizeof *rule.columns);
	for (size_t i = 0; i < rule.group_count; i++)
		rule.columns[i] =
			add_column(query, &rule, text_of(pattern_group_name(pattern, i)), shared);
	pattern_free(pattern);
	query->rules = reallocate(query->rules, query->rule_count + 1, sizeof rule);
	query->rules[query->rule_count++] = rule;
}

static void add_rules(struct query *query, enum rule_kind kind, const struct strings *expressions)
{
	size_t first = query->columns.count;

	for (size_t i = 0; i < expressions->count; i++)
		add_rule(query, kind, expressions->items[i],
		         kinds[kind].shares_columns ? first : query->columns.count);
}

static void mark_seconds(struct query *query)
{
	query->in_seconds = allocate(query->columns.count, sizeof *query->in_seconds);
	for (size_t i = 0; i < query->seconds.count; i++) {
		const char *name = query->seconds.items[i];
		size_t column = names_find(&query->columns, name);

		if (column == DICTIONARY_ABSENT)
			die_usage("--seconds: no group is called %s", quote(text_of(name)).string);
		query->in_seconds[column] = true;
	}
}

static enum shape shape_of(const struct request *request)
{
	const struct strings *given = request->expressions;

	if (given[RULE_TABLE].count > 0) {
		if (given[RULE_EACH].count > 0)
			die_usage("give --each or --table, not both");
		return ROW_PER_TABLE_LINE;
	}
	if (given[RULE_UNTIL].count + given[RULE_SKIP].count + request->names.count > 0)
		die_usage("--names, --until and --skip need --table");
	if (given[RULE_EACH].count > 0)
		return ROW_PER_LINE;
	if (given[RULE_REQUIRED].count + given[RULE_OPTIONAL].count == 0)
		die_usage("say what to read, with -e, --each, --table or --preset");
	return ROW_PER_STREAM;
}

static enum choice choice_of(const struct request *request, enum shape shape)
{
	if (request->first && request->last)
		die_usage("give --first or --last, not both");
	if (request->first)
		return CHOOSE_FIRST;
	return request->last || shape != ROW_PER_STREAM ? CHOOSE_LAST : CHOOSE_AGREED;
}

struct query query_make(const struct request *request)
{
	struct query query = {.shape = shape_of(request),
	                      .ranks = request->ranks,
	                      .has_until = request->expressions[RULE_UNTIL].count > 0,
	                      .seconds = names_split("--seconds", &request->seconds),
	                      .names = names_split("--names", &request->names)};

	query.choice = choice_of(request, query.shape);
	for (enum rule_kind kind = 0; kind < RULE_KINDS; kind++)
		add_rules(&query, kind, &request->expressions[kind]);
	if (query.shape == ROW_PER_STREAM && query.columns.count == 0)
		ask_for_group(&query.rules[query.rule_count - 1]);
	mark_seconds(&query);
	return query;
}
