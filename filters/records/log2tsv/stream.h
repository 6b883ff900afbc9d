/* The lines of one rank, or of a whole log, as they turn into rows. */
#ifndef LOG2TSV_STREAM_H
#define LOG2TSV_STREAM_H

#include "filters/records/log2tsv/grid.h"
#include "filters/records/log2tsv/reading.h"
#include "filters/records/log2tsv/record.h"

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
