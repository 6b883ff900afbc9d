/*
 * A report's lines, free of what pasting and job logs add: empty lines, margins and progress
 * messages. It also keeps the tally of lines that were not understood.
 */
#ifndef PAT2TSV_LINES_H
#define PAT2TSV_LINES_H

#include "common/base/report.h"
#include "common/extract/rank_streams.h"

/* How much foreign text may interrupt a table at a place where it could also have ended. */
enum { MOST_STRAY_LINES = 8 };

/* The lines that give a report its structure. None of them belongs inside a table. */
enum landmark {
	LANDMARK_NONE,
	LANDMARK_VERSION,     /* CrayPat/X:  Version ... */
	LANDMARK_NOTES,       /* Notes for table N: */
	LANDMARK_TABLE,       /* Table N: [TITLE] */
	LANDMARK_ENVIRONMENT, /* Runtime environment variables: */
	LANDMARK_SECTION,     /* any other heading */
};

struct doubts {
	size_t count;
	bool has_row; /* one of them may be a torn row, or a piece of one */
	size_t line;  /* of the first such, or else of the first */
	struct quoted text;
};

/* Set `streams.whole` and zero the rest. */
struct lines {
	struct rank_streams streams;
	struct input *input; /* one rank's lines, or those of none */
	struct doubts doubts;

	/* The current line, valid until the next is read. */
	struct text text; /* trimmed, and never empty */
	size_t indent;
	size_t gap; /* how many empty lines came before it, or before the end */
	enum landmark landmark;
	bool unread;
};

/* Moves to the lines with no rank's prefix, and then to each rank's. False after the last. */
bool lines_next_stream(struct lines *lines);

/* False at the end of the stream, or on failure. */
bool lines_next(struct lines *lines);

/* Makes lines_next() stay on the current line once. */
static inline void lines_unread(struct lines *lines)
{
	lines->unread = true;
}

/* Counts the current line as not understood. */
void lines_doubt(struct lines *lines);

/* Whether `text` is `stroke` at least three times, and nothing else. */
bool is_rule(struct text text, char stroke);

/* Takes "Table N:" off `text`. */
bool take_table_number(struct text *text, uint64_t *number);

#endif
