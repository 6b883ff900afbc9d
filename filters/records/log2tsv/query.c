#include "filters/records/log2tsv/query.h"

#include "common/base/memory.h"
#include "common/base/pattern.h"
#include "common/base/report.h"
#include "common/table/names.h"

static const struct {
	const char *option;
	bool gives_columns, needs_columns;
	bool shares_columns; /* with other rules of its kind */
	bool gives_cells, needs_table;
} kinds[RULE_KINDS] = {
	[RULE_REJECT] = {"--reject"},
	[RULE_REQUIRED] = {"-e", .gives_columns = true},
	[RULE_OPTIONAL] = {"--optional", true, true, true},
	[RULE_EACH] = {"--each", true, true, true},
	[RULE_EXPECT] = {"--expect"},
	[RULE_UNTIL] = {"--until", .needs_table = true},
	[RULE_END] = {"--end", .needs_table = true},
	[RULE_TABLE] = {"--table", .gives_columns = true, .shares_columns = true},
	[RULE_RECORD] = {"--record", .gives_cells = true},
	[RULE_SKIP] = {"--skip", .needs_table = true},
	[RULE_ROW] = {"--row", .gives_cells = true, .needs_table = true},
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
	       (query->request->ranks && text_is(name, "rank")) ||
	       (query_counter(query) && text_is(name, query_counter(query)));
}

static _Noreturn void refuse_name(const struct rule *rule, struct text name)
{
	die_usage("%s %s: two columns would be called %s; give the group another name",
	          rule->option, quote(text_of(rule->expression)).string, quote(name).string);
}

/* The columns from `shared` on may be named again. */
static size_t add_column(struct query *query, const struct rule *rule, struct text name,
                         size_t shared)
{
	size_t column = dictionary_find(&query->columns, name);

	if (query_has_column(query, name) && (column == DICTIONARY_ABSENT || column < shared))
		refuse_name(rule, name);
	return dictionary_add(&query->columns, name);
}

static void add_cells(const struct query *query, struct rule *rule, const struct pattern *pattern)
{
	for (size_t i = 0; i < pattern_group_count(pattern); i++) {
		struct text name = text_of(pattern_group_name(pattern, i));

		if (query_has_column(query, name) || !dictionary_add_new(&rule->cells, name))
			refuse_name(rule, name);
	}
}

static bool has_wildcard(const char *expression)
{
	for (const char *at = expression; *at; at += at[0] == '\\' && at[1] ? 2 : 1)
		if ((at[0] == '.' && (at[1] == '*' || at[1] == '+')) || strncmp(at, "\\S*", 3) == 0)
			return true;
	return false;
}

static _Noreturn void ask_for_group(const struct rule *rule)
{
	die_usage("%s %s has no named group to make a column of, such as (?<seconds>\\S+)",
	          rule->option, quote(text_of(rule->expression)).string);
}

static void add_rule(struct query *query, enum rule_kind kind, const char *expression,
                     size_t shared)
{
	struct rule rule = {kind, kinds[kind].option, expression, kinds[kind].needs_table,
	                    has_wildcard(expression)};
	struct pattern *pattern = pattern_compile(rule.option, expression);

	rule.group_count = kinds[kind].gives_columns ? pattern_group_count(pattern) : 0;
	if (rule.group_count == 0 && kinds[kind].needs_columns)
		ask_for_group(&rule);
	rule.columns = allocate(rule.group_count, sizeof *rule.columns);
	for (size_t i = 0; i < rule.group_count; i++)
		rule.columns[i] =
			add_column(query, &rule, text_of(pattern_group_name(pattern, i)), shared);
	if (kinds[kind].gives_cells)
		add_cells(query, &rule, pattern);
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

	if (given[RULE_TABLE].count + given[RULE_RECORD].count > 0) {
		if (given[RULE_EACH].count > 0)
			die_usage("give --each or --table, not both");
		return ROW_PER_TABLE_LINE;
	}
	bool is_for_tables =
		request->aligned || request->names.count > 0 ||
		request->missing.count + request->melts.count + request->drops.count > 0;
	for (enum rule_kind kind = 0; kind < RULE_KINDS; kind++)
		is_for_tables = is_for_tables || (kinds[kind].needs_table && given[kind].count > 0);
	if (is_for_tables)
		die_usage(
			"--names, --row, --aligned, --skip, --until, --end, --missing, --melt and "
			"--drop need --table");
	if (given[RULE_EACH].count > 0)
		return ROW_PER_LINE;
	if (given[RULE_EXPECT].count > 0)
		die_usage("--expect needs --each or --table");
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
	struct query query = {.request = request,
	                      .shape = shape_of(request),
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
