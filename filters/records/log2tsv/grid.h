/*
 * The table under a header line, amid whatever else a program prints.
 *
 * A row is a line that matches --row, or without that option one that fits the first row (see
 * model.h). Other lines only interrupt the table, but one that may be a torn row, or that cannot be
 * told from a row, is an error. An empty line ends the table, unless a remark such as a WARNING
 * comes before the next row, and so does another table's header. With --until or --end, only the
 * caller ends it.
 */
#ifndef LOG2TSV_GRID_H
#define LOG2TSV_GRID_H

#include "common/io/input.h"
#include "filters/records/log2tsv/header.h"
#include "filters/records/log2tsv/model.h"

enum grid_state { GRID_CLOSED, GRID_BEFORE_ROWS, GRID_IN_ROWS, GRID_IN_RECORDS };

/* The lines since the header or the last row. */
struct gap {
	size_t lines;
	size_t first_text; /* the number of the first that is neither empty nor a rule, or 0 */
	bool is_torn;      /* that is instead the first which may be a torn row */
	bool has_empty, has_remark;
	bool ends_in_empty;  /* rules of dashes aside */
	bool has_other_text; /* a paragraph of it starts with no remark */
	bool ends_in_names;  /* its last text has a word for each column, and no figure */
};

/* Set `input`, `query` and `model.is_strict`, and zero the rest. */
struct grid {
	struct input *input;
	const struct query *query;

	enum grid_state state;
	size_t number; /* of the table, from 1 */
	struct header header;
	struct cells row;

	struct model model;
	size_t header_line, model_line, warnings;
	struct gap gap;
	struct buffer stranger; /* the gap's first text */
};

/* Each starts a table, and closes any before it. The caller reads the lines of records. */
void grid_open(struct grid *grid, struct text header);
void grid_open_records(struct grid *grid);

/* Gives an open table its next line. True if that is a row, which `row` then holds. */
bool grid_line(struct grid *grid, struct text line, bool matches_row);

/* The same for a line whose cells are the groups of --row, and so need no splitting. */
bool grid_grouped_line(struct grid *grid, struct text line);

/* grid_close() is for a line that ends the table, and grid_finish() for the end of the input. */
void grid_close(struct grid *grid);
void grid_finish(struct grid *grid);

void grid_free(struct grid *grid);

#endif
