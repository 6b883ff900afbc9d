/* One input as it is read, and the values that its matches give. */
#ifndef LOG2TSV_READING_H
#define LOG2TSV_READING_H

#include "common/io/input.h"
#include "filters/records/log2tsv/cells.h"
#include "filters/records/log2tsv/query.h"
#include "filters/records/log2tsv/search.h"

/* Valid only during the call that gives it. All of it is text, not yet escaped as cells. */
struct log_row {
	struct text rank;
	size_t number;                        /* of the line or the table; see query_counter() */
	const struct text *values;            /* for each column of the query */
	const struct dictionary *table_names; /* NULL, or the names of `table_values` */
	const struct text *table_values;
};

/* What the streams of one input share. */
struct reading {
	const struct query *query;
	struct search *searches; /* for each rule */
	struct input *input;
	void (*take)(void *context, const struct log_row *row);
	void *context;

	size_t row_count;
	bool *has_matched;   /* for each rule */
	struct cells groups; /* of the match at hand */
	struct text *values;
	size_t *value_lines;    /* where each of `values` was found */
	struct buffer *scratch; /* for each column, and then for each of the widest table */
	size_t scratch_capacity;
	struct dictionary overflowed; /* the columns that have drawn a warning for their stars */
	struct dictionary given;      /* the values of this line, if there are several --each */
	bool has_failed_run;
};

/* Sets `groups` from a match in `line`. Fails if one of them holds only part of a value. */
bool reading_take_groups(struct reading *reading, const struct rule *rule, struct text line,
                         const struct pattern *match);

/* One of those groups as it is to be written. It is valid until the next value of its column. */
struct text reading_value(struct reading *reading, const struct rule *rule, size_t group);

/* A padded cell of the column `name`, with Fortran's numbers respelt in `scratch`. */
struct text reading_clean(struct reading *reading, struct text field, struct text name,
                          struct buffer *scratch);

/* Fails if this is a last line with no newline, which may have stopped inside `value`. */
bool reading_check_end(struct input *input, struct text line, struct text value);

#endif
