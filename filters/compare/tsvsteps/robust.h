/*
 * Statistics that a few wild values do not move. Each reorders its values, of which it needs one.
 */
#ifndef TSVSTEPS_ROBUST_H
#define TSVSTEPS_ROBUST_H

#include "common/number/quantile.h"

/* A value further than so many deviations from its level is a bad night. */
#define BAD_NIGHT 3.5

/*
 * The standard deviation of errors around 0, given their sizes, less those of bad nights. It starts
 * from the size that two thirds do not pass, since the median of two modes may lie in either.
 */
double robust_deviation(double *sizes, size_t count);

/*
 * The same for a series of unknown levels, from the differences between neighbours, of which a step
 * spoils only one. It reorders only `scratch`, which must be as long.
 */
double robust_lagged_deviation(const double *values, size_t count, double *scratch);

#endif
