/* The cheapest way to cut a series into stretches of one level each, in linear time. */
#ifndef TSVSTEPS_PARTITION_H
#define TSVSTEPS_PARTITION_H

#include <stddef.h>

#define NIGHT_COST 9.0
#define CUT_COST 19.0

/* The nights from `start` up to `end`. */
struct stretch {
	size_t start, end;
	double level;
};

struct stretches {
	struct stretch *items;
	size_t count;
};

/*
 * A night costs the square of its distance from the level, in units of its `deviations`, but no
 * more than NIGHT_COST. A cut costs a little over twice that. So no one or two nights pay for a
 * cut, however wild they are; three do at an end of the series, and five in its middle.
 *
 * `count` and every deviation must be above 0. The caller frees the items.
 */
struct stretches partition(const double *values, const double *deviations, size_t count);

#endif
