/* What the one-screen summaries share: rounded figures, aligned columns, and the job's lines. */
#ifndef COMMON_FORMAT_SCREEN_H
#define COMMON_FORMAT_SCREEN_H

#include "common/extract/extract.h"

/* A figure for a person. Like quote()'s result, it lives to the end of the statement. */
struct figure {
	char string[48];
};

struct figure show_seconds(double time);             /* 12.345 or 1.20e-03 */
struct figure show_bytes(double count);              /* 16 B or 4.0 KiB */
struct figure show_share(double part, double whole); /* 8.3%, or - of nothing */

/* Opens the one log that --summary takes. Options that are about tables are wrong usage. */
void screen_open_log(struct input *input, const struct extract_options *options,
                     struct strings files);

/*
 * Notes and tables, laid out for a terminal. As blocks, they are for a recipe that lays them out
 * itself: each line is its block's name and a tab, and then a note or the cells of a row.
 */
struct screen {
	bool as_blocks;
	struct buffer text;
};

/* Each starts a line, which the caller writes to the result and ends. The label may be NULL. */
struct buffer *screen_start_note(struct screen *screen, const char *label);
struct buffer *screen_start_detail(struct screen *screen, const char *label); /* of the last note */

/* An empty line, in a terminal. */
void screen_add_gap(struct screen *screen);

/* The notes "job" and "command". */
void screen_add_job(struct screen *screen, struct text id, struct text user, struct text ranks,
                    struct text start, struct text command);

/*
 * Adds a gap and then `rows`, whose cells are parted by tabs, in columns. `alignment` has an l or
 * an r for each column, and its last letter holds for the rest. Empties `rows`.
 */
void screen_add_table(struct screen *screen, const char *name, struct buffer *rows,
                      const char *alignment);

/* Writes it to standard output, with a ? for each control character, and frees it. */
void screen_print(struct screen *screen);

#endif
