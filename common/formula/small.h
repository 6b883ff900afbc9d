/*
 * Shortcuts for the usual operands: counters and short decimals, which can neither overflow nor
 * need rounding. Each gives the value of its twin in fraction.h, or false to leave it to that.
 */
#ifndef COMMON_FORMULA_SMALL_H
#define COMMON_FORMULA_SMALL_H

#include <stdlib.h>

#include "common/formula/fraction.h"

enum { SMALL_EXPONENT = 18 };

static inline bool small_fits(const struct fraction *a)
{
	return a->top.kind == NUMBER_FINITE && !a->top.rounded && !a->approximate &&
	       a->bottom.kind == NUMBER_MISSING && a->top.digits == (int64_t)a->top.digits &&
	       abs(a->top.exponent) <= SMALL_EXPONENT;
}

static inline bool small_set(struct fraction *result, int128 digits, int exponent)
{
	result->top = number_finite(digits, exponent);
	result->bottom = (struct number){.kind = NUMBER_MISSING};
	result->approximate = false;
	return true;
}

static inline int128 small_scaled(const struct number *a, int exponent)
{
	return (int128)(int64_t)a->digits * (int64_t)small_powers_of_ten[a->exponent - exponent];
}

static inline bool small_sum(const struct number *a, const struct number *b, int sign,
                             struct fraction *result)
{
	int exponent = a->exponent < b->exponent ? a->exponent : b->exponent;

	return abs(a->exponent - b->exponent) <= SMALL_EXPONENT &&
	       small_set(result, small_scaled(a, exponent) + sign * small_scaled(b, exponent),
	                 exponent);
}

static inline bool small_add(const struct number *a, const struct number *b,
                             struct fraction *result)
{
	return small_sum(a, b, 1, result);
}

static inline bool small_subtract(const struct number *a, const struct number *b,
                                  struct fraction *result)
{
	return small_sum(a, b, -1, result);
}

static inline bool small_multiply(const struct number *a, const struct number *b,
                                  struct fraction *result)
{
	return small_set(result, (int128)(int64_t)a->digits * (int64_t)b->digits,
	                 a->exponent + b->exponent);
}

static inline bool small_divide(const struct number *a, const struct number *b,
                                struct fraction *result)
{
	if (b->digits <= 0)
		return false;
	int places = digit_count((uint128)b->digits) - 1;
	small_set(result, a->digits, a->exponent - b->exponent - places);
	result->bottom = number_finite(b->digits, -places);
	return true;
}

#endif
