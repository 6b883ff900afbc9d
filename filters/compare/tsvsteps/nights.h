/* One series with the repeats of each night taken together. */
#ifndef TSVSTEPS_NIGHTS_H
#define TSVSTEPS_NIGHTS_H

#include "filters/compare/history.h"

/* A zeroed one is ready, and serves any number of series in turn. */
struct nights {
	size_t count, capacity;
	double *values;               /* the median of each night that has a value */
	const struct sample **firsts; /* the first sample of each that has one; then the end */
	double *repeats;
};

void nights_gather(struct nights *nights, const struct history *history, size_t series);
void nights_free(struct nights *nights);

#endif
