/* The operators and functions of a formula. */
#ifndef COMMON_FORMULA_OPERATION_H
#define COMMON_FORMULA_OPERATION_H

#include "common/formula/textual.h"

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

	/* What it does: one of the first three, or `unary` for one operand, `binary` for more. */
	unsigned accepted; /* which outcomes of a comparison */
	struct value (*general)(const struct value *const *operands, size_t count);
	textual_function *textual;
	struct fraction (*unary)(struct fraction a);
	struct fraction (*binary)(struct fraction a, struct fraction b); /* from left to right */

	/* Optional, and tried before `binary`: see small.h. */
	bool (*quick)(const struct number *a, const struct number *b, struct fraction *result);

	bool takes_pattern; /* as its second operand, in quotes */
};

/* Each ends with an entry of no name. A longer sign comes before its own start. */
extern const struct operation prefix_operators[], infix_operators[], functions[];

/* A value as a condition: 1 or 0; else it is missing or a fault. */
struct value operation_truth(const struct value *value);

void operation_apply(const struct operation *operation, const struct value *const *operands,
                     size_t count, struct workspace *workspace, struct value *result);

#endif
