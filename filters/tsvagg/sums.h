/* The parts that add up. */
#ifndef TSVAGG_SUMS_H
#define TSVAGG_SUMS_H

#include "filters/tsvagg/part.h"

/* A sum of terms, and how many there are. */
struct total {
	struct sum sum;
	uint64_t count;
};

struct weighted {
	struct total products, weights;
};

/* Logarithms are added as whole multiples of 2^-LOGARITHM_BITS, so that order cannot matter. */
enum { LOGARITHM_BITS = 64 };

/* Each of these is a struct total, but for a uint64_t count and a struct weighted. */
extern const struct part part_count, part_total, part_squares, part_logarithms, part_reciprocals,
	part_weighted;

#endif
