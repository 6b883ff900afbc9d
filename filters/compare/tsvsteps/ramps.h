/*
 * Ramps: spans of nights over which a series moves steadily from one level to another. A partition
 * cuts such a span into stairs, so ramps are sought where one slope costs less than the stairs do.
 */
#ifndef TSVSTEPS_RAMPS_H
#define TSVSTEPS_RAMPS_H

#include "filters/compare/tsvsteps/model.h"

enum { LEAST_RAMP = 8 }; /* nights; a quicker change is a step */

/* What a ramp costs in a partition, and each corner at which it meets a level. */
#define SLOPE_COST 18.0
#define CORNER_COST 4.0

/* In the model's working scale. */
struct ramp {
	size_t foot, top;    /* the last night at the old level, and the first at the new */
	double slope, bend;  /* in n nights from the foot, it rises by slope * n + bend * n^2 */
	struct stretch span; /* the nights that it was fitted to, and their level up to the foot */
};

/* In the order of the nights. The caller frees the items. */
struct ramps {
	struct ramp *items;
	size_t count, capacity;
};

void ramps_add(struct ramps *ramps, struct ramp ramp);

/* For a model whose levels are the partition's, and have not been fitted yet. */
struct ramps ramps_propose(const struct model *model);

/*
 * Keeps those that explain their nights clearly better than the levels of a fitted model.
 * `deviations` are those that the model had for ramps_propose(), as a slope inflates the later
 * ones.
 */
void ramps_confirm(struct ramps *ramps, const struct model *model, const double *deviations);

/*
 * A long run of nights that never turn back is a drift too, however it bends. Unless a longer ramp
 * covers it, each of its moves becomes a ramp of one night.
 */
void ramps_follow_runs(struct ramps *ramps, const struct model *model);

/* A drift whose pace changes is several ramps, with pauses that are brief beside them. */
bool ramp_continues(const struct ramp *ramp, const struct ramp *next);

/* How far the ramp has moved the series by that night. */
static inline double ramp_rise(const struct ramp *ramp, size_t night)
{
	double nights = (double)(night < ramp->top ? night : ramp->top) - (double)ramp->foot;

	return nights > 0 ? (ramp->slope + ramp->bend * nights) * nights : 0;
}

#endif
