/*
 * A table with formulas beside it. What can fail returns false, and leaves the failure in the
 * table's input.
 */
#ifndef TSVCALC_SHEET_H
#define TSVCALC_SHEET_H

#include "common/formula/formula.h"
#include "common/table/rescale.h"

/* A slot holds one value of the current row: the table's columns first, then each formula's. */
struct sheet {
	struct table *table;      /* set these four, and zero the rest */
	struct formula *formulas; /* one with no name is a condition on the row */
	size_t formula_count;
	bool replace; /* a formula may take the name, and the place, of a column */

	uint64_t rounded_count;

	struct dictionary names;
	struct folded_names folded;
	size_t *slots; /* for each name */
	struct value *values;
	struct rescaling rescaling;
	struct operand *operands; /* the table's columns that formulas read */
	size_t operand_count;
	struct dictionary header;
	size_t *written; /* the slot for each name in the header */
};

/* Finds the columns, and writes the header: those of `keep`, or else all, less `drop`. */
bool sheet_start(struct sheet *sheet, const struct strings *keep, const struct strings *drop,
                 struct buffer *row);

/* Works out the table's current row and writes it whole, if it meets the conditions. */
bool sheet_write_row(struct sheet *sheet, struct buffer *row);

void sheet_free(struct sheet *sheet);

#endif
