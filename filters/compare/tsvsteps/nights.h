/* One series in the order of its axis, with the repeats of each night taken together. */
#ifndef TSVSTEPS_NIGHTS_H
#define TSVSTEPS_NIGHTS_H

#include "filters/compare/tsvsteps/history.h"

/* A zeroed one is ready, and serves any number of series in turn. */
struct nights {
	size_t count, capacity;
	double *values; /* the median of each night that has a value */
	size_t *starts; /* the first sample of each that has one; then the count of samples */
	double scatter; /* how far a night's repeats usually lie from their median */

	uint32_t *ranks; /* of each cell of a text axis, within this series */
	double *repeats, *scatters;
};

/* Sorts the samples. Text, such as commits, keeps the order in which the series first has it. */
void nights_gather(struct nights *nights, const struct axis *axis, struct series *series);

void nights_free(struct nights *nights);

#endif
