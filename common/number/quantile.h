/*
 * Medians and other quantiles, of exact numbers, integers and doubles. A quantile lies between the
 * two values nearest to it, in proportion, as R's type 7 and NumPy's default do.
 *
 * Each function needs at least one value and no missing one or nan, and may reorder the values.
 * Ranks count from 0, and a share runs from 0 to 1.
 */
#ifndef COMMON_NUMBER_QUANTILE_H
#define COMMON_NUMBER_QUANTILE_H

#include "common/number/number.h"

/* Exact numbers. The result is missing if it lies between -inf and inf. */
struct number quantile_median(struct number *values, size_t count);
struct number quantile_at_rank(struct number *values, size_t count, size_t rank);

/* Several quantiles of the same numbers need only one quantile_sort(). */
void quantile_sort(struct number *values, size_t count);
struct number quantile_of_sorted(const struct number *values, size_t count, struct number share);

/*
 * Integers that stand for value * 10^exponent, none of them INT64_MIN, in linear time. No value
 * before the index `*split` exceeds one from it on: start it at 0, and keep it between calls.
 */
struct number quantile_of_integers(int64_t *values, size_t count, int exponent, struct number share,
                                   size_t *split);

/* Doubles, in linear time. */
double quantile_median_double(double *values, size_t count);
double quantile_at_rank_double(double *values, size_t count, size_t rank);

#endif
