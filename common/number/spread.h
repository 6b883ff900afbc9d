/* How far values lie from their mean, from exact sums: no offset can cancel digits. */
#ifndef COMMON_NUMBER_SPREAD_H
#define COMMON_NUMBER_SPREAD_H

#include "common/number/sum.h"

/*
 * count * products - x * y, which is count * (count - 1) times the covariance; or the variance, if
 * `x` and `y` are one sum. Missing if a value was infinite. It is marked as rounded only if it has
 * too many digits itself, and its exponent may lie beyond NUMBER_EXPONENT_LIMIT.
 */
struct number spread_of(uint64_t count, const struct sum *x, const struct sum *y,
                        const struct sum *products);

/* One spread over another, or over a count, with no more digits than are sure. */
struct number spread_divide(struct number spread, struct number divisor);

#endif
