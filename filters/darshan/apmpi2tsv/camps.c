#include "filters/darshan/apmpi2tsv/camps.h"

#include <stdlib.h>

/* A few ranks fall into two groups by chance, and one slow rank is an imbalance, not a camp. */
enum { FEWEST_RANKS = 8, FEWEST_SLOW = 2 };

/*
 * The share of the variance that the two levels must explain. The best cut of an even spread
 * explains 0.75, and that of a bell curve 0.64.
 */
static const double least_explained = 0.9;
static const double least_ratio = 1.5; /* of the slow level to the fast one */
static const double least_gap = 0.25;  /* between the camps' edges, over that between levels */

static int longer_first(const void *first, const void *second)
{
	double a = *(const double *)first, b = *(const double *)second;

	return (a < b) - (a > b);
}

/* The squares of each rank's distance from the mean of all, were it at its camp's mean. */
static double explained_squares(struct camps camps)
{
	double slow = (double)camps.slow.ranks, fast = (double)camps.fast.ranks;
	double distance = camps.slow.mean - camps.fast.mean;

	return slow * fast / (slow + fast) * distance * distance;
}

/* Otsu's method: the cut that explains most. */
static struct camps best_cut(const double *times, size_t count, int64_t ranks, double sum)
{
	struct camps best = {.fast = {ranks, sum / (double)ranks}};
	double slow_sum = 0;

	for (int64_t slow = 1; slow <= (int64_t)count && slow < ranks; slow++) {
		slow_sum += times[slow - 1];
		struct camps cut = {{slow, slow_sum / (double)slow},
		                    {ranks - slow, (sum - slow_sum) / (double)(ranks - slow)}};

		if (explained_squares(cut) > explained_squares(best))
			best = cut;
	}
	return best;
}

bool camps_find(struct camps *camps, double *times, size_t count, int64_t zeros)
{
	int64_t ranks = (int64_t)count + zeros;
	double sum = 0;

	if (ranks < FEWEST_RANKS || count < FEWEST_SLOW)
		return false;
	qsort(times, count, sizeof *times, longer_first);
	for (size_t i = 0; i < count; i++)
		sum += times[i];

	double mean = sum / (double)ranks, squares = (double)zeros * mean * mean;
	for (size_t i = 0; i < count; i++)
		squares += (times[i] - mean) * (times[i] - mean);
	*camps = best_cut(times, count, ranks, sum);

	size_t slow = (size_t)camps->slow.ranks;
	if (slow < FEWEST_SLOW)
		return false;
	double gap = times[slow - 1] - (slow < count ? times[slow] : 0);
	return explained_squares(*camps) >= least_explained * squares &&
	       camps->slow.mean >= least_ratio * camps->fast.mean &&
	       gap >= least_gap * (camps->slow.mean - camps->fast.mean);
}
