#include "filters/compare/tsvsteps/robust.h"

#include <math.h>

/* Two thirds of a normal distribution lie within so many deviations of its middle. */
static const double normal_tercile = 0.9674;

double robust_deviation(double *sizes, size_t count)
{
	double limit = BAD_NIGHT * quantile_at_rank_double(sizes, count, (2 * count - 1) / 3) /
	               normal_tercile;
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
