#include "filters/darshan/apmpi2tsv/split.h"

#include "common/base/memory.h"

/* A few ranks fall into two groups by chance, and one slow rank is an imbalance, not a group. */
enum { FEWEST_RANKS = 8, FEWEST_LONGER = 2 };

/*
 * The share of the variance that the two levels must explain. The best cut of an even spread
 * explains 0.75, and that of a bell curve 0.64.
 */
static const double least_explained = 0.9;
static const double least_ratio = 1.5; /* of the longer level to the shorter one */
static const double least_gap = 0.25;  /* between the groups' edges, over that between levels */

void rank_times_add(struct rank_times *times, int64_t rank, double seconds)
{
	times->items = grow(times->items, &times->capacity, times->count + 1, sizeof *times->items);
	times->items[times->count++] = (struct rank_time){rank, seconds};
}

static int longer_first(const void *first, const void *second)
{
	double a = *(const double *)first, b = *(const double *)second;

	return (a < b) - (a > b);
}

/* The squares of each rank's distance from the mean of all, were it at its group's mean. */
static double explained_squares(struct split split)
{
	double longer = (double)split.longer.ranks, shorter = (double)split.shorter.ranks;
	double distance = split.longer.mean - split.shorter.mean;

	return longer * shorter / (longer + shorter) * distance * distance;
}

/* Otsu's method: the cut that explains most. */
static struct split best_cut(const double *times, size_t count, int64_t ranks, double sum)
{
	struct split best = {.shorter = {ranks, sum / (double)ranks}};
	double longer_sum = 0;

	for (int64_t longer = 1; longer <= (int64_t)count && longer < ranks; longer++) {
		longer_sum += times[longer - 1];
		struct split cut = {{longer, longer_sum / (double)longer},
		                    {ranks - longer, (sum - longer_sum) / (double)(ranks - longer)},
		                    times[longer - 1]};

		if (explained_squares(cut) > explained_squares(best))
			best = cut;
	}
	return best;
}

/* `times` are sorted, and the other ranks spent none. */
static bool find_in_sorted(struct split *split, const double *times, size_t count, int64_t ranks)
{
	double sum = 0;

	for (size_t i = 0; i < count; i++)
		sum += times[i];

	double mean = sum / (double)ranks, squares = ((double)ranks - (double)count) * mean * mean;
	for (size_t i = 0; i < count; i++)
		squares += (times[i] - mean) * (times[i] - mean);
	*split = best_cut(times, count, ranks, sum);

	size_t longer = (size_t)split->longer.ranks;
	double gap = split->edge - (longer < count ? times[longer] : 0);
	return longer >= FEWEST_LONGER && explained_squares(*split) >= least_explained * squares &&
	       split->longer.mean >= least_ratio * split->shorter.mean && gap > 0 &&
	       gap >= least_gap * (split->longer.mean - split->shorter.mean);
}

bool split_find(struct split *split, const struct rank_times *times, int64_t ranks)
{
	if (ranks < FEWEST_RANKS || times->count < FEWEST_LONGER)
		return false;
	double *sorted = allocate(times->count, sizeof *sorted);
	for (size_t i = 0; i < times->count; i++)
		sorted[i] = times->items[i].seconds;
	qsort(sorted, times->count, sizeof *sorted, longer_first);
	bool found = find_in_sorted(split, sorted, times->count, ranks);
	free(sorted);
	return found;
}
