/* What the one-screen summaries of a log share: their input, their layout and the job's lines. */
#ifndef FILTERS_DARSHAN_SUMMARY_H
#define FILTERS_DARSHAN_SUMMARY_H

#include "common/extract/extract.h"
#include "common/format/screen.h"

/* Opens the one log that --summary takes. Options that are about tables are wrong usage. */
void summary_open_log(struct input *input, const struct extract_options *options,
                      struct strings files);

/*
 * Notes and tables, laid out for a terminal. As blocks, they are for a recipe that lays them out
 * itself: each line is its block's name and a tab, and then a note or the cells of a row.
 */
struct summary {
	bool as_blocks;
	struct buffer text;
};

/* Each starts a line, which the caller writes to the result and ends. The label may be NULL. */
struct buffer *summary_start_note(struct summary *summary, const char *label);
struct buffer *summary_start_detail(struct summary *summary, const char *label);

/* An empty line, in a terminal. */
void summary_add_gap(struct summary *summary);

/* The notes "job" and "command". */
void summary_add_job(struct summary *summary, struct text id, struct text user, struct text ranks,
                     struct text start, struct text command);

/* Adds a gap and then `rows`, as screen_add_columns() takes them. Empties `rows`. */
void summary_add_table(struct summary *summary, const char *name, struct buffer *rows,
                       const char *alignment);

#endif
