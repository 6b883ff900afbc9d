/*
 * The wide table. Its header is the union of all records' keys, so the rows are held until the end,
 * each as only the cells that it has. A zeroed sheet is empty and ready.
 */
#ifndef YAML2TSV_SHEET_H
#define YAML2TSV_SHEET_H

#include "common/extract.h"

struct sheet {
	struct dictionary columns; /* their names, as cells */
	struct buffer
		rows; /* lines: the labels' cells, then a column's number and its cell by turns */
	struct buffer name;
};

/* The extractor's read() and write_held(), for a sheet. Writing frees it. */
void sheet_read(struct extraction *job, void *context);
void sheet_write(struct output *output, void *context);

#endif
