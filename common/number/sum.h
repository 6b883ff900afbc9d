/*
 * An exact running total. It never rounds, so neither the order of its terms nor how they were
 * split between threads or shards can change it. A zeroed sum is 0.
 */
#ifndef COMMON_NUMBER_SUM_H
#define COMMON_NUMBER_SUM_H

#include "common/number/big.h"

enum { SUM_PLUS_INFINITY = 1, SUM_MINUS_INFINITY = 2, SUM_ROUNDED_TERM = 4 };

/* digits * 10^exponent, plus the terms that did not fit there. */
struct sum {
	int128 digits;
	struct big *overflow;
	int exponent;
	unsigned flags;
};

void sum_add_unaligned(struct sum *sum, const struct number *term);

/* The term must be present. */
static inline void sum_add(struct sum *sum, const struct number *term)
{
	int128 total;

	if (term->exponent == sum->exponent && term->kind == NUMBER_FINITE && !term->rounded &&
	    !__builtin_add_overflow(sum->digits, term->digits, &total))
		sum->digits = total;
	else
		sum_add_unaligned(sum, term);
}

void sum_add_product(struct sum *sum, struct number a, struct number b);
void sum_merge(struct sum *sum, const struct sum *other);

/* Multiplies exactly, by a finite factor above 0. */
void sum_scale(struct sum *sum, struct number factor);

/* Rounded, and marked so, only if the total itself has over NUMBER_DIGITS digits. */
struct number sum_total_in_full(const struct sum *sum);
static inline struct number sum_total(const struct sum *sum)
{
	if (sum->flags || sum->overflow || magnitude_of(sum->digits) > UINT64_MAX)
		return sum_total_in_full(sum);
	return number_finite(sum->digits, sum->exponent);
}

/* The finite part in full. The caller releases it with big_finish(). */
struct big sum_expand(const struct sum *sum);

/* Leaves the sum 0. */
void sum_free(struct sum *sum);

#endif
