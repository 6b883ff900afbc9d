/*
 * A condition or a group such as `time` may part the rows of one meter. Each row's interval depends
 * on its neighbours, so the meters are picked whole first, and only then cut into slices.
 */
#ifndef TSVENERGY_SLICES_H
#define TSVENERGY_SLICES_H

#include "filters/counters/tsvenergy/meters.h"

/* A zeroed one is empty. */
struct slices {
	struct view *items; /* each has the intervals of one view that fall to one group */
	size_t count, capacity;
};

/* Replaces each of `views` that has marks by its slices, and keeps them in order. */
void slices_cut(struct slices *slices, struct views *views);

void slices_free(struct slices *slices);

#endif
