/*
 * The numbers of a formula. Division is put off to the end, so that 1/3*3 is 1 and a result is
 * rounded only once. As in number.h, an operation on a missing value, or with no answer, gives a
 * missing value. A zeroed fraction is missing.
 */
#ifndef COMMON_FORMULA_FRACTION_H
#define COMMON_FORMULA_FRACTION_H

#include "common/number/number.h"

enum { APPROXIMATE_DIGITS = 15 };

struct fraction {
	struct number top;
	struct number bottom; /* from 1 up to 10; or missing, if nothing is left to divide by */
	bool approximate;     /* it has been through floating point (see real.h) */
};

static inline struct fraction fraction_integer(int value)
{
	return (struct fraction){number_integer(value)};
}

static inline bool fraction_present(struct fraction a)
{
	return number_present(a.top);
}

/* Whether it has lost what the user should hear of. An approximate one has digits to spare. */
static inline bool fraction_is_rounded(const struct fraction *a)
{
	return (a->top.rounded || a->bottom.rounded) &&
	       (!a->approximate || a->top.kind != NUMBER_FINITE || a->top.digits == 0);
}

/* Divides as number_divide() does. An approximate result has APPROXIMATE_DIGITS. */
struct number fraction_to_number(const struct fraction *a);

/* Orders two present fractions, like strcmp. */
int fraction_compare(struct fraction a, struct fraction b);

struct fraction fraction_negate(struct fraction a);
struct fraction fraction_abs(struct fraction a);
struct fraction fraction_floor(struct fraction a);
struct fraction fraction_ceil(struct fraction a);

struct fraction fraction_add(struct fraction a, struct fraction b);
struct fraction fraction_subtract(struct fraction a, struct fraction b);
struct fraction fraction_multiply(struct fraction a, struct fraction b);
struct fraction fraction_divide(struct fraction a, struct fraction b);

/*
 * a - b * floor(a / b), which has the sign of b. If that depends on digits that an operand has
 * lost, it is missing, and marked as rounded.
 */
struct fraction fraction_modulo(struct fraction a, struct fraction b);

/* To a whole number of decimal places, halves away from zero. */
struct fraction fraction_round(struct fraction a, struct fraction places);

/* Whether it is a whole number from -limit to limit, which then goes in `*value`. */
bool fraction_is_whole(struct fraction a, int limit, int *value);

#endif
