/* Statistics that more than one filter reports. */
#ifndef COMMON_NUMBER_STATISTICS_H
#define COMMON_NUMBER_STATISTICS_H

#include "common/number/sum.h"

/*
 * The sample variance of `count` values, from the exact sums of them and of their squares: no
 * offset can cancel digits. Missing for fewer than two values, or an infinite one.
 */
struct number statistics_variance(uint64_t count, const struct sum *sum, const struct sum *squares);

/* The t for which Student's distribution has 95% between -t and t. `freedom` need not be whole. */
double statistics_t95(double freedom);

/* low + (high - low) * share, for a share from 0 to 1: a quantile between two neighbours. */
struct number statistics_interpolate(struct number low, struct number high, struct number share);

#endif
