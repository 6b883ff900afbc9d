/*
 * A table as people read it: which columns are numbers, how they are rounded (--digits), and which
 * cells stand out (--best). The encoders for Markdown, LaTeX and HTML add only their own markup.
 *
 *	static struct display_options showing;
 *	display_add_options(&command, &showing);
 *	...
 *	display_open(&display, &showing, &reading, files);
 *	for (size_t row = 0; row <= display.row_count; row++)
 *		for (size_t column = 0; column < display.width; column++)
 *			write_cell(display_cell(&display, row, column));
 *	display_free(&display);
 */
#ifndef COMMON_TABLE_DISPLAY_H
#define COMMON_TABLE_DISPLAY_H

#include "common/table/table.h"

struct display_options {
	struct strings digits, best;

	/* Optional: sees the header, as row 0, and each row that is held. */
	void (*see_row)(void *context, struct table *table, size_t row);
	void *context;
};

/* Adds --digits and --best. */
void display_add_options(struct command *command, struct display_options *options);

struct display {
	size_t width;
	size_t row_count;   /* that are held, without the header */
	size_t total_count; /* that were read */

	struct display_column *columns;
	struct buffer cells; /* the header's, then each row's */
	size_t *ends;        /* of those cells, after a first 0 */
	size_t capacity;
	struct buffer scratch;
};

/*
 * Reads all of `files` into memory, as one table. Bad input ends the program, as does a faulty
 * option or one that names no column of the table.
 */
void display_open(struct display *display, const struct display_options *options,
                  const struct table_options *reading, struct strings files);

/*
 * The same for one table among several, from an open input, which this closes. It holds only the
 * first `most` rows, but --best and the kinds of the columns go by all. An option's name that this
 * table lacks is passed over, and one that it has is added to `found`.
 */
void display_read(struct display *display, const struct display_options *options,
                  const struct table_options *reading, struct input input, size_t most,
                  struct dictionary *found);

/* Ends the program if an option names a column that no table had. */
void display_check_found(const struct display_options *options, const struct dictionary *found);

void display_free(struct display *display);

/* Whether it should align right: at least half of its values are numbers. */
bool display_is_numeric(const struct display *display, size_t column);

struct display_cell {
	struct text text;     /* trimmed, unescaped and rounded; valid until the next call */
	struct number number; /* unrounded, in its base unit; missing for text and in the header */
	bool is_best;
};

/* Row 0 is the header. */
struct display_cell display_cell(struct display *display, size_t row, size_t column);

#endif
