/*
 * Optimal partitioning, by dynamic programming over the start of the last stretch. Every night is
 * tried as a start, but only the CANDIDATES cheapest stay in the running.
 */
#include "filters/compare/tsvsteps/partition.h"

#include <math.h>

#include "common/base/memory.h"

enum {
	CANDIDATES = 12,
	GRACE = 4, /* nights that a candidate gets to prove itself */
};

/* An array for each trait and no branches, so that the compiler can take several at once. */
struct candidates {
	double costs[CANDIDATES]; /* of all nights so far */
	double levels[CANDIDATES],
		variances[CANDIDATES]; /* the mean of its nights that are not wild */
	size_t starts[CANDIDATES];
};

/* Recursive least squares: the costs add up to the squares around the final mean. */
static void take_night(struct candidates *all, double value, double variance)
{
	for (size_t i = 0; i < CANDIDATES; i++) {
		double error = value - all->levels[i], weight = 1 / (variance + all->variances[i]);
		double cost = error * error * weight;
		double is_tame = 0.5 - copysign(0.5, cost - NIGHT_COST); /* 1 or 0 */

		all->costs[i] += is_tame * cost + (1 - is_tame) * NIGHT_COST;
		all->levels[i] += is_tame * error * all->variances[i] * weight;
		all->variances[i] *= is_tame * variance * weight + (1 - is_tame);
	}
}

/* The costliest of those that have had their grace. */
static size_t find_loser(const struct candidates *all, size_t night)
{
	size_t loser = 0;
	double worst = -1;

	for (size_t i = 0; i < CANDIDATES; i++) {
		double cost = all->starts[i] + GRACE <= night ? all->costs[i] : -1;

		loser = cost > worst ? i : loser;
		worst = cost > worst ? cost : worst;
	}
	return loser;
}

static size_t find_cheapest(const struct candidates *all)
{
	size_t best = 0;
	double least = all->costs[0];

	for (size_t i = 1; i < CANDIDATES; i++) {
		best = all->costs[i] < least ? i : best;
		least = all->costs[i] < least ? all->costs[i] : least;
	}
	return best;
}

/* `lasts` has, for each night, the last stretch if the series ends there. */
static struct stretches trace_back(const struct stretch *lasts, size_t count)
{
	struct stretches stretches = {0};

	for (size_t end = count; end > 0; end = lasts[end - 1].start)
		stretches.count++;
	stretches.items = allocate(stretches.count, sizeof *stretches.items);
	for (size_t end = count, i = stretches.count; end > 0; end = lasts[end - 1].start)
		stretches.items[--i] = lasts[end - 1];
	return stretches;
}

struct stretches partition(const double *values, const double *deviations, size_t count)
{
	struct stretch *lasts = reallocate(NULL, count, sizeof *lasts);
	struct candidates all = {0};
	double least = 0;

	for (size_t i = 0; i < CANDIDATES; i++)
		all.costs[i] = HUGE_VAL;
	for (size_t night = 0; night < count; night++) {
		double variance = deviations[night] * deviations[night];

		take_night(&all, values[night], variance);
		size_t place = night < CANDIDATES ? night : find_loser(&all, night);
		all.costs[place] = night <= 2 ? (double)night * NIGHT_COST : least + CUT_COST;
		all.levels[place] = values[night];
		all.variances[place] = variance;
		all.starts[place] = night;

		size_t best = find_cheapest(&all);
		least = all.costs[best];
		/*
		 * A stretch that begins within the first two nights is the first: those before it
		 * were bad.
		 */
		lasts[night] = (struct stretch){all.starts[best] <= 2 ? 0 : all.starts[best],
		                                night + 1, all.levels[best]};
	}
	struct stretches stretches = trace_back(lasts, count);
	free(lasts);
	return stretches;
}
