#include "filters/compare/tsvsteps/robust.h"

#include <math.h>
#include <stdint.h>

/* Two thirds of a normal distribution lie within so many deviations of its middle. */
static const double normal_tercile = 0.9674;

/* Moves the values below `limit` to the front, without a branch to mispredict, and counts them. */
static size_t split_below(double *values, size_t count, double limit)
{
	size_t below = 0;

	for (size_t i = 0; i < count; i++) {
		double value = values[i];

		values[i] = values[below];
		values[below] = value;
		below += value < limit;
	}
	return below;
}

/* The value that would stand at `place` if they were sorted. Those before it are no larger. */
static double select_place(double *values, size_t count, size_t place)
{
	/* Pivots at scattered places, so that no order that a history has takes quadratic time. */
	for (uint64_t scatter = count;;) {
		scatter = scatter * UINT64_C(6364136223846793005) + 1;
		double pivot = values[(scatter >> 32) * count >> 32];
		size_t done = split_below(values, count, pivot);

		if (place < done) {
			count = done;
			continue;
		}
		done += split_below(values + done, count - done, nextafter(pivot, HUGE_VAL));
		if (place < done)
			return pivot;
		values += done;
		count -= done;
		place -= done;
	}
}

double robust_median(double *values, size_t count)
{
	double high = select_place(values, count, count / 2), low = values[0];

	if (count % 2 == 1)
		return high;
	for (size_t i = 1; i < count / 2; i++)
		low = values[i] > low ? values[i] : low;
	return low == high ? low : low / 2 + high / 2;
}

double robust_deviation(double *sizes, size_t count)
{
	double limit = BAD_NIGHT * select_place(sizes, count, (2 * count - 1) / 3) / normal_tercile;
	double squares = 0;
	size_t kept = 0;

	for (size_t i = 0; i < count; i++)
		if (sizes[i] <= limit) {
			squares += sizes[i] * sizes[i];
			kept++;
		}
	return sqrt(squares / (double)kept);
}

double robust_lagged_deviation(const double *values, size_t count, double *scratch)
{
	for (size_t i = 1; i < count; i++)
		scratch[i - 1] = fabs(values[i] - values[i - 1]);
	return count > 1 ? robust_deviation(scratch, count - 1) / sqrt(2) : 0;
}
