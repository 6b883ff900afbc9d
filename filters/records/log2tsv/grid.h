/*
 * The table under a header line, amid whatever else a program prints.
 *
 * The first row settles how many columns there are, and which of them hold figures. A later line
 * that agrees is a row. Rules of dashes are passed over. Other lines only interrupt the table: if
 * rows follow, they are read, with a warning. An empty line ends it, unless a remark such as a
 * WARNING comes before the next row, and so does another table's header. With --until, only the
 * caller ends it.
 */
#ifndef LOG2TSV_GRID_H
#define LOG2TSV_GRID_H

#include "common/io/input.h"
#include "filters/records/log2tsv/cells.h"
#include "filters/records/log2tsv/query.h"

enum grid_state { GRID_CLOSED, GRID_BEFORE_ROWS, GRID_IN_ROWS };

/* The lines since the header or the last row. */
struct gap {
	size_t lines;
	size_t first_text; /* the number of the first that is neither empty nor a rule, or 0 */
	bool has_empty, has_remark;
	bool ends_in_names; /* its last text has a word for each column, and no figure */
};

/* Set `input` and `query`, and zero the rest. */
struct grid {
	struct input *input;
	const struct query *query;

	enum grid_state state;
	size_t number;           /* of the table, from 1 */
	struct dictionary names; /* of its columns, once it has a row; none is one of the query's */
	struct cells row;

	struct buffer header, intruder; /* the latter is the gap's first text */
	struct buffer contents;         /* a byte for each column: whether it holds figures */
	size_t header_line, warnings;
	struct gap gap;
};

/* Starts a table, and closes any before it. */
void grid_open(struct grid *grid, struct text header);

/* Gives an open table its next line. True if that is a row, which `row` then holds. */
bool grid_line(struct grid *grid, struct text line);

/* Whether a table has begun and nothing has yet come that could be its end. */
bool grid_is_running(const struct grid *grid);

/* grid_close() is for a line that matches --until, and grid_finish() for the end of the input. */
void grid_close(struct grid *grid);
void grid_finish(struct grid *grid);

void grid_free(struct grid *grid);

#endif
