/* Where a table's header is and what separates its cells. table_layout.c states the rules. */
#ifndef COMMON_TABLE_TABLE_LAYOUT_H
#define COMMON_TABLE_TABLE_LAYOUT_H

#include "common/base/options.h"
#include "common/io/input.h"

/* How many of the first rows the rules may look at. */
enum { LAYOUT_ROWS = 10 };

/* What is known before the file is looked at. */
struct layout_hints {
	struct strings wanted; /* columns that the header should hold */
	char separator;        /* from --csv, or 0 */
	bool no_titles;
};

struct layout {
	bool found;         /* false if the input has no filled cell */
	char separator;     /* that of a CSV file, or 0 for tabs with no quoting */
	size_t lines_above; /* titles and empty lines */
	const char *doubt;  /* a warning, where the file could well be read in another way */
};

/* These three look ahead, and take nothing from the input. */
struct layout layout_choose(struct input *input, const struct layout_hints *hints);

/* For a table with no header: the separator that cuts its first row into `width` cells, or 0. */
char layout_separator_of_rows(struct input *input, size_t width);

/* Whether the rows that come next each start with a name, for which the header has no cell. */
bool layout_has_row_names(struct input *input, char separator, size_t header_width);

/* Whether `line` starts a file of another kind, such as JSON or a script. */
bool layout_is_foreign(struct text line);

/* Whether `line` has control characters. */
bool layout_is_binary(struct text line);

#endif
