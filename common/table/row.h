/*
 * Rows of a table, built in a buffer: add each cell, then end the row.
 *
 * A "cell" is text as it stands in a table, with tab, newline, carriage return and backslash
 * escaped. Cells that were read are written as they are; any other text is escaped on the way in.
 */
#ifndef COMMON_TABLE_ROW_H
#define COMMON_TABLE_ROW_H

#include "common/base/buffer.h"
#include "common/base/dictionary.h"
#include "common/io/output.h"
#include "common/number/format.h"

/* For each byte that a cell escapes, the letter after the backslash; 0 for the others. */
extern const char cell_escape_letters[256];

/* Appends `text` as a cell, with no tab after it. */
void cell_escape(struct buffer *buffer, struct text text);

/* The text that a cell stands for: the cell itself if it has no escapes, else in `scratch`. */
struct text cell_unescape(struct text cell, struct buffer *scratch);

/* Closes a cell that was written in place, up to `end`. Every cell is followed by a tab. */
static inline void row_close_cell(struct buffer *row, char *end)
{
	*end = '\t';
	row->size = (size_t)(end + 1 - row->data);
}

static inline void row_empty(struct buffer *row)
{
	buffer_add_byte(row, '\t');
}

static inline void row_cell(struct buffer *row, struct text cell)
{
	buffer_add(row, cell);
	buffer_add_byte(row, '\t');
}

/* row_cell() for padded text, such as a table's cells and a dictionary's keys. */
static inline void row_padded_cell(struct buffer *row, struct text cell)
{
	row_close_cell(row, copy_padded(buffer_reserve(row, cell.size + 1), cell));
}

static inline void row_text(struct buffer *row, struct text text)
{
	cell_escape(row, text);
	buffer_add_byte(row, '\t');
}

static inline void row_string(struct buffer *row, const char *string)
{
	row_text(row, text_of(string));
}

static inline void row_unsigned(struct buffer *row, uint64_t value)
{
	row_close_cell(row, format_unsigned(buffer_reserve(row, FORMAT_SIZE), value));
}

static inline void row_integer(struct buffer *row, int64_t value)
{
	row_close_cell(row, format_integer(buffer_reserve(row, FORMAT_SIZE), value));
}

static inline void row_number(struct buffer *row, struct number number)
{
	row_close_cell(row, format_number(buffer_reserve(row, FORMAT_SIZE), number));
}

static inline void row_double(struct buffer *row, double value)
{
	row_close_cell(row, format_double(buffer_reserve(row, FORMAT_SIZE), value));
}

/* Turns the last cell's tab into a newline. The row must have a cell. */
static inline void row_end(struct buffer *row)
{
	row->data[row->size - 1] = '\n';
}

static inline void output_end_row(struct output *output)
{
	row_end(&output->buffer);
	output_advance(output);
}

/* A whole header line. Keeping the names (as cells) in a dictionary is what keeps them unique. */
void row_header(struct buffer *row, const struct dictionary *names);

#endif
