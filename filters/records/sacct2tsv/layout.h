/* Which fields a line of sacct's has, and where: aligned in columns, or between delimiters. */
#ifndef SACCT2TSV_LAYOUT_H
#define SACCT2TSV_LAYOUT_H

#include "common/base/options.h"
#include "common/io/input.h"
#include "filters/records/sacct2tsv/fields.h"

enum layout_style {
	LAYOUT_NONE,
	LAYOUT_NAMED,     /* --names has given the fields, and the first row will show the rest */
	LAYOUT_DELIMITED, /* -P, or -p with `closes` */
	LAYOUT_RULED,     /* aligned, with widths from the rule under the header */
	LAYOUT_UNRULED,   /* aligned, with sacct's usual widths or else a word in each cell */
};

struct column {
	char *name;
	enum field_kind kind;
	size_t start, width; /* when aligned */
	struct text cell;    /* of the line that was split last */
};

/* A zeroed one has no fields. */
struct layout {
	enum layout_style style;
	struct column *columns;
	size_t count, capacity;
	struct buffer delimiter, header;
	bool is_trimmed;    /* the header has lost its leading blanks, so the rows may have too */
	struct buffer line; /* such a row, with its blanks put back */
	bool closes;        /* a delimiter follows the last cell too */
	bool is_whole;      /* the last line shows by its shape that no cut has shortened it */
};

/* Starts again with NAME[%WIDTH]s, as sacct --format takes them. */
void layout_name(struct layout *layout, const struct strings *names, const char *delimiter);

/*
 * If the line is a header, starts again from it, and takes the rule under it off the input. That
 * may move the line, so `line` is set anew.
 */
bool layout_take_header(struct layout *layout, struct input *input, struct text *line);

/* As much of these places as the line has. */
static inline struct text line_slice(struct text line, size_t start, size_t width)
{
	line = text_after(line, start < line.size ? start : line.size);
	return (struct text){line.data, width < line.size ? width : line.size};
}

/* The column of that name, or NULL. */
struct column *layout_find(const struct layout *layout, const char *name);

void layout_free(struct layout *layout);

#endif
