/* What a page shows for one operand: a table or a plot, under its heading. */
#ifndef TSV2HTML_ITEM_H
#define TSV2HTML_ITEM_H

#include "common/table/display.h"

struct item_options {
	struct table_options reading;
	struct display_options showing;
	struct strings blocks, highlights;
	long most_rows;
	bool skips_empty;

	struct dictionary found; /* the columns that options name, and that some table had */
};

struct item {
	enum { ITEM_SKIPPED, ITEM_TABLE, ITEM_PLOT } kind;
	struct text heading; /* may be empty */
	const char *name;    /* for messages */

	struct buffer svg;

	struct display display;
	struct buffer highlights; /* a byte for each of the display's rows: whether it stands out */
	size_t title_column;      /* of a table that is shown as blocks, or TABLE_ABSENT */
};

/*
 * `operand` is HEADING=FILE, =FILE for no heading, or a FILE that is headed by its name. It must
 * outlive the item. Bad input ends the program.
 */
struct item item_read(const char *operand, struct item_options *options);

/* After the last item: ends the program if an option names a column that no table had. */
void item_check_columns(const struct item_options *options);

void item_free(struct item *item);

#endif
