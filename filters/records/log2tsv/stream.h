/* The lines of one rank, or of a whole log, as they turn into rows. */
#ifndef LOG2TSV_STREAM_H
#define LOG2TSV_STREAM_H

#include "filters/records/log2tsv/grid.h"
#include "filters/records/log2tsv/record.h"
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

/* The match of a rule that counts so far. */
struct finding {
	size_t line;           /* 0 if there is none */
	struct buffer *values; /* for each named group */
};

struct stream {
	struct reading *reading;
	struct buffer rank;
	struct finding *findings; /* for each rule */
	bool has_matched;
	size_t expecting; /* the line that matched --expect, if no row has followed it */
	struct grid grid;
	struct record record;
};

void stream_open(struct stream *stream, struct reading *reading, struct text rank);

/*
 * Reads a line with no escape sequence. One that `is_redrawn` holds carriage returns: of the parts
 * between them, a pattern takes the last that it matches.
 */
void stream_line(struct stream *stream, struct text line, bool is_redrawn);

/* At the end of the input. */
void stream_finish(struct stream *stream);

/* The first -e pattern that has not matched, or NULL. */
const struct rule *stream_lacks(const struct stream *stream);

/* Gives the row of a query that has one for each stream. */
void stream_give_row(struct stream *stream);

void stream_free(struct stream *stream);

#endif
