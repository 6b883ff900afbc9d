/* The parts that add up. */
#ifndef TSVAGG_SUMS_H
#define TSVAGG_SUMS_H

#include "filters/reshape/tsvagg/part.h"

/* A sum of terms, and how many there are. */
struct total {
	struct sum sum;
	uint64_t count;
};

/* Adds digits that have the sum's exponent. False, with no change, if they do not fit. */
static inline bool sum_add_digits(struct sum *sum, int128 digits)
{
	int128 total;

	if (__builtin_add_overflow(sum->digits, digits, &total))
		return false;
	sum->digits = total;
	return true;
}

struct weighted {
	struct total products, weights;
};

/* Of the rows that have both columns. The first column is y. */
enum { PAIRS_X, PAIRS_Y, PAIRS_XX, PAIRS_YY, PAIRS_XY, PAIRS_SUMS };
struct pairs {
	struct sum sums[PAIRS_SUMS];
	uint64_t count;
};

/* Logarithms are added as whole multiples of 2^-LOGARITHM_BITS, so that order cannot matter. */
enum { LOGARITHM_BITS = 64 };

/* That of 10^exponent. */
int128 logarithm_of_tens(int exponent);

/* Each of these is a struct total, but for a uint64_t count, a struct weighted and struct pairs. */
extern const struct part part_count, part_squares, part_logarithms, part_reciprocals, part_weighted,
	part_pairs;

#endif
