/* NAME=EXPR, compiled to the steps of a stack machine. tsvcalc's manual page has the grammar. */
#ifndef COMMON_FORMULA_FORMULA_H
#define COMMON_FORMULA_FORMULA_H

#include "common/formula/operation.h"

enum { FORMULA_NESTING_LIMIT = 200 };

/* Applies an operation to the top of the stack, or else pushes a column or a constant. */
struct step {
	const struct operation *operation;
	size_t operand_count;
	char *name;                 /* of the column */
	struct value value;         /* the constant, or the operation's latest result */
	const struct value *source; /* what to push; a column's is for the caller to fill in */
	size_t pattern_step;        /* where the operation's pattern is, if it takes one */
	struct workspace workspace;
};

struct formula {
	char *name;
	struct step *steps;
	size_t count, capacity;
	const struct value **stack;
	char *failure; /* NULL, or what is wrong and where */
};

/* Tells NAME=EXPR from a path, such as runs/l2=1MB/out.tsv or ./l2=1MB.tsv. */
bool formula_is_meant(const char *argument);

/* Free the formula even if this fails. */
bool formula_parse(struct formula *formula, const char *argument);

/* The same for an EXPR alone, which has no name. */
bool formula_parse_expression(struct formula *formula, const char *expression);

/* Makes it ready to run, but for the sources of its columns. A faulty pattern is a usage error. */
void formula_compile(struct formula *formula);

/* The result, which is valid until the next run. */
const struct value *formula_run(struct formula *formula);

/* Runs it with `x` for every column. The result is nan where it is no number. */
double formula_at(struct formula *formula, double x);

void formula_free(struct formula *formula);

#endif
