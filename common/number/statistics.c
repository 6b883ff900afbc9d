#include "common/number/statistics.h"

#include <math.h>

#include "common/number/spread.h"

struct number statistics_variance(uint64_t count, const struct sum *sum, const struct sum *squares)
{
	if (count < 2)
		return (struct number){.kind = NUMBER_MISSING};
	struct number variance = spread_divide(spread_of(count, sum, sum, squares),
	                                       number_integer((int128)count * (count - 1)));

	variance.rounded |= (sum->flags & SUM_ROUNDED_TERM) != 0;
	return variance;
}

/* The density of Student's distribution. */
static long double density(long double t, long double freedom)
{
	int sign;
	long double scale = lgammal_r((freedom + 1) / 2, &sign) - lgammal_r(freedom / 2, &sign);

	return expl(scale - (freedom + 1) / 2 * log1pl(t * t / freedom)) /
	       sqrtl(freedom * acosl(-1));
}

/* The probability between -t and t, by the incomplete beta function's hypergeometric series. */
static long double central(long double t, long double freedom)
{
	long double x = t * t / (freedom + t * t), term = 1, series = 1;

	for (int k = 0; term > series * 1e-20L; k++) {
		term *= x * ((freedom + 1) / 2 + k) / (1.5L + k);
		series += term;
	}
	return 2 * t * density(t, freedom) * series;
}

double statistics_t95(double freedom)
{
	const long double normal = 1.959963984540054236L;
	long double t = normal, square = normal * normal, step;

	if (!(freedom >= 1))
		return (double)NAN;
	if (freedom > 1e5) /* Fisher's expansion; the next term is below 1e-14 */
		return (double)(normal + normal * (square + 1) / (4 * freedom) +
		                normal * ((5 * square + 16) * square + 3) /
		                        (96 * freedom * freedom));
	/* The curve is concave and we start below the root, so Newton's steps only rise. */
	do {
		step = (0.95L - central(t, freedom)) / (2 * density(t, freedom));
		t += step;
	} while (step > 1e-13L);
	return (double)t;
}

struct number statistics_interpolate(struct number low, struct number high, struct number share)
{
	struct sum sum = {0};

	if (share.digits == 0)
		return low;
	sum_add_product(&sum, low, number_subtract(number_integer(1), share));
	sum_add_product(&sum, high, share);
	struct number result = sum_total(&sum);
	sum_free(&sum);
	return result;
}
