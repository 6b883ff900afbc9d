/* What the one-screen summaries of a log share: their input, their forms and the job's lines. */
#ifndef FILTERS_DARSHAN_SUMMARY_H
#define FILTERS_DARSHAN_SUMMARY_H

#include "common/extract/extract.h"
#include "common/format/screen.h"

/*
 * Notes and tables, laid out for a terminal unless one of the first two members is set. As blocks,
 * each line is its block's name and a tab, and then a note or the cells of a row. For a page, each
 * block becomes a file, NAME.tsv, in a new folder, and the log's warnings are a block too.
 */
struct summary {
	bool as_blocks;
	const char *page_folder;

	struct buffer text, warnings;
};

/* Opens the one log that a summary takes. Options that are about tables are wrong usage. */
void summary_open_log(struct summary *summary, struct input *input,
                      const struct extract_options *options, struct strings files);

/* Each starts a line, which the caller writes to the result and ends. The label may be NULL. */
struct buffer *summary_start_note(struct summary *summary, const char *label);
struct buffer *summary_start_doubt(struct summary *summary); /* on a page, among the warnings */

/* An empty line, in a terminal. */
void summary_add_gap(struct summary *summary);

/* The notes "job" and "command". */
void summary_add_job(struct summary *summary, struct text id, struct text user, struct text ranks,
                     struct text start, struct text command);

/* Appends rising ranks as ranges and series, and cuts a list that is too long for this form. */
void summary_list_ranks(const struct summary *summary, struct buffer *out, const int64_t *ranks,
                        size_t count);

/* These two take a table with its header, leave it out if it has no row, and empty the buffer. */

/* `alignment` is as for screen_add_columns(). */
void summary_add_table(struct summary *summary, const char *name, struct buffer *rows,
                       const char *alignment);

/* A row's first cell is a title, and each other that is not empty a line under it. */
void summary_add_findings(struct summary *summary, struct buffer *rows);

/* Writes it to standard output, or to its folder. */
void summary_write(struct summary *summary);

void summary_free(struct summary *summary);

#endif
