/* Statistics that a few wild values do not move. Each reorders its values, of which it needs one.
 */
#ifndef TSVSTEPS_ROBUST_H
#define TSVSTEPS_ROBUST_H

#include <stddef.h>

/* A value further than so many deviations from its level is a bad night. */
#define BAD_NIGHT 3.5

double robust_median(double *values, size_t count);

/*
 * The standard deviation of errors around 0, given their sizes, less those of bad nights. It starts
 * from the size that two thirds do not pass, since the median of two modes may lie in either.
 */
double robust_deviation(double *sizes, size_t count);

#endif
