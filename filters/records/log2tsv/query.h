/* What to take from a log: the patterns of the command line and of presets, and their columns. */
#ifndef LOG2TSV_QUERY_H
#define LOG2TSV_QUERY_H

#include "common/base/dictionary.h"
#include "common/base/options.h"

/* A line is tried against the rules in this order. */
enum rule_kind {
	RULE_REJECT,
	RULE_REQUIRED,
	RULE_OPTIONAL,
	RULE_EACH,
	RULE_EXPECT,
	RULE_UNTIL,
	RULE_END,
	RULE_TABLE,
	RULE_RECORD,
	RULE_SKIP,
	RULE_ROW,
	RULE_KINDS
};

/* The options, as they were given. */
struct request {
	struct strings expressions[RULE_KINDS];
	struct strings names, seconds, missing, melts, drops;
	bool first, last, ranks, aligned, allow_failed;
};

struct rule {
	enum rule_kind kind;
	const char *option, *expression;
	bool needs_table;  /* it applies only inside one */
	bool has_wildcard; /* such as .*, which may swallow part of a number by accident */

	size_t group_count;
	size_t *columns;         /* of each named group */
	struct dictionary cells; /* in their place, for --row and --record: the groups' names */
};

/* What gives a row. */
enum shape { ROW_PER_STREAM, ROW_PER_LINE, ROW_PER_TABLE_LINE };

/* Which of a pattern's matches counts. */
enum choice { CHOOSE_AGREED, CHOOSE_FIRST, CHOOSE_LAST };

struct query {
	const struct request *request;
	enum shape shape;
	enum choice choice;
	struct rule *rules;
	size_t rule_count;
	struct dictionary columns; /* the named groups */
	struct strings seconds;    /* the groups that hold lengths of time */
	bool *in_seconds;          /* for each column: it is one of those */
	struct strings names;      /* of a table's columns; none if its header gives them */
};

/* A request that makes no sense is a usage error. Like the options, a query is never freed. */
struct query query_make(const struct request *request);

static inline size_t query_count(const struct query *query, enum rule_kind kind)
{
	return query->request->expressions[kind].count;
}

/* The column that numbers the rows: "line", "table", or NULL. */
const char *query_counter(const struct query *query);

/* Whether the name is that of a named group, or of a column that we add. */
bool query_has_column(const struct query *query, struct text name);

#endif
