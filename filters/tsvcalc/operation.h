/* The operators and functions of a formula, and the values that they work on. */
#ifndef TSVCALC_OPERATION_H
#define TSVCALC_OPERATION_H

#include "filters/tsvcalc/fraction.h"

enum value_kind {
	VALUE_NUMBER, /* or missing */
	VALUE_TEXT,   /* a cell that is not a number */
	VALUE_QUOTED, /* text from the formula itself */

	/*
	 * Text that was used as a number. It is an error only if it reaches a result, so that
	 * if(unit == "s", value * 1000, value) can pass over text although both sides are worked
	 * out.
	 */
	VALUE_FAULT,
};

struct value {
	struct fraction number;
	struct text cell; /* as it was written; `data` is NULL for a computed number */
	size_t column;    /* that `cell` is from, unless it was quoted */
	enum value_kind kind;
};

enum precedence {
	PRECEDENCE_OR = 1,
	PRECEDENCE_AND,
	PRECEDENCE_COMPARISON,
	PRECEDENCE_SUM,
	PRECEDENCE_PRODUCT,
	PRECEDENCE_PREFIX,
	PRECEDENCE_POWER,
};

struct operation {
	const char *name;
	size_t least, most;         /* operands of a function */
	enum precedence precedence; /* of an infix operator */

	/* What it does: one of the first two, or `unary` for one operand, `binary` for more. */
	unsigned accepted; /* which outcomes of a comparison */
	struct value (*general)(const struct value *const *operands, size_t count);
	struct fraction (*unary)(struct fraction a);
	struct fraction (*binary)(struct fraction a, struct fraction b); /* from left to right */

	/* Optional, and tried before `binary`: see small.h. */
	bool (*quick)(const struct number *a, const struct number *b, struct fraction *result);
};

/* Each ends with an entry of no name. A longer sign comes before its own start. */
extern const struct operation prefix_operators[], infix_operators[], functions[];

void operation_apply(const struct operation *operation, const struct value *const *operands,
                     size_t count, struct value *result);

#endif
