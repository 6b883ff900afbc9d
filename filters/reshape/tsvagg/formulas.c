#include "filters/reshape/tsvagg/formulas.h"

#include <math.h>

#include "common/number/spread.h"
#include "common/number/statistics.h"
#include "filters/reshape/tsvagg/extremes.h"
#include "filters/reshape/tsvagg/total.h"

/* For roots and logarithms, which are worked out to some 18 digits. */
enum { REAL_DIGITS = 16 };

static const struct number missing = {.kind = NUMBER_MISSING}, undefined = {.kind = NUMBER_NAN};

static struct total total_of(const struct view *view)
{
	return total_unpack(view_part(view, PART_TOTAL));
}

static uint64_t count_of(const struct view *view)
{
	return total_of(view).count;
}

static const struct sum *sum_of(const struct view *view, enum part_kind kind)
{
	return &((const struct total *)view_part(view, kind))->sum;
}

static struct number from_real(long double real)
{
	return number_from_real(real, REAL_DIGITS);
}

static void note_rounded_terms(struct view *view, const struct sum *sum)
{
	if (sum->flags & SUM_ROUNDED_TERM)
		view->trouble |= TROUBLE_ROUNDED;
}

/* Empty for a division by zero, and nan for what infinities leave without an answer. */
static struct number quotient(struct number a, struct number b)
{
	return b.kind == NUMBER_FINITE && b.digits == 0 ? missing
	                                                : or_undefined(number_divide(a, b));
}

/* The usual total, which needs no care: finite, exact, and with digits that fit in 64 bits. */
static bool is_narrow(const struct packed_total *total)
{
	return total->count > 0 && total->scale > 0 && total->scale <= SCALE_BIAS;
}

struct number formula_sum(struct view *view)
{
	const struct packed_total *packed = view_part(view, PART_TOTAL);

	if (is_narrow(packed))
		return number_finite(packed->digits, packed->scale - SCALE_BIAS);
	struct total held = total_of(view);
	if (held.count == 0)
		return missing;
	struct number total = or_undefined(sum_total(&held.sum));
	if (total.exponent > 0 && total.digits != 0 &&
	    digit_count(magnitude_of(total.digits)) + total.exponent > NUMBER_DIGITS)
		view->trouble |= TROUBLE_ROUNDED;
	return total;
}

/* The mean of a few values often ends within two more places, and needs no long division. */
struct number formula_mean(struct view *view)
{
	const struct packed_total *total = view_part(view, PART_TOTAL);
	int64_t hundredfold;

	if (is_narrow(total) && total->scale > SCALE_BIAS - NUMBER_DIGITS &&
	    !__builtin_mul_overflow(total->digits, 100, &hundredfold) &&
	    hundredfold % total->count == 0)
		return number_finite(hundredfold / total->count, total->scale - SCALE_BIAS - 2);
	return quotient(formula_sum(view), number_integer(count_of(view)));
}

static struct number spread(struct view *view)
{
	struct total total = total_of(view);

	note_rounded_terms(view, &total.sum);
	return spread_of(total.count, &total.sum, &total.sum, sum_of(view, PART_SQUARES));
}

struct number formula_variance(struct view *view)
{
	int128 count = count_of(view);

	if (count < 2)
		return missing;
	return or_undefined(spread_divide(spread(view), number_integer(count * (count - 1))));
}

/* The variance itself may lie beyond our range where its root does not. */
static long double real_variance(struct view *view)
{
	long double count = (long double)count_of(view);

	return number_to_real(spread(view)) / (count * (count - 1));
}

struct number formula_deviation(struct view *view)
{
	return count_of(view) < 2 ? missing : from_real(sqrtl(real_variance(view)));
}

struct number formula_half_interval(struct view *view)
{
	static _Thread_local struct {
		uint64_t count;
		double t;
	} last; /* groups tend to be of one size */
	uint64_t count = count_of(view);

	if (count < 2)
		return missing;
	if (last.count != count) {
		last.count = count;
		last.t = statistics_t95((double)(count - 1));
	}
	return from_real(last.t * sqrtl(real_variance(view) / count));
}

/* Whether the group has values, and `kind` took them all: it takes no negative one. */
static bool has_every_term(struct view *view, enum part_kind kind)
{
	uint64_t terms = ((const struct total *)view_part(view, kind))->count;

	if (terms != count_of(view))
		view->trouble |= TROUBLE_NEGATIVE;
	return terms == count_of(view) && terms > 0;
}

static long double mean_logarithm(struct number total, uint64_t count)
{
	return ldexpl(number_to_real(total) / count, -LOGARITHM_BITS);
}

/* The power of ten comes out first, exactly: a large logarithm has few digits after its point. */
struct number formula_geometric_mean(struct view *view)
{
	if (!has_every_term(view, PART_LOGARITHMS))
		return missing;
	struct number total = sum_total(sum_of(view, PART_LOGARITHMS));
	uint64_t count = count_of(view);
	long double tens = mean_logarithm(total, count) / logl(10);
	int exponent = fabsl(tens) <= NUMBER_EXPONENT_LIMIT + 1 ? (int)tens : 0;
	struct number taken =
		number_multiply(number_integer(logarithm_of_tens(exponent)), number_integer(count));
	struct number mean = from_real(expl(mean_logarithm(number_subtract(total, taken), count)));

	mean.exponent += exponent;
	return mean;
}

struct number formula_harmonic_mean(struct view *view)
{
	if (!has_every_term(view, PART_RECIPROCALS))
		return missing;
	struct number total = sum_total(sum_of(view, PART_RECIPROCALS));
	int exponent = total.digits != 0 ? total.exponent : 0; /* kept apart, so that it is exact */

	total.exponent = 0;
	struct number mean = from_real(count_of(view) / number_to_real(total));
	mean.exponent -= exponent;
	return mean;
}

/* The product is kept in a sum, which has no limit to its range. */
struct number formula_imbalance(struct view *view)
{
	const struct extremes *extremes = view_part(view, PART_EXTREMES);
	struct sum product = {0};

	if (count_of(view) == 0)
		return missing;
	sum_add_product(&product, extremes_get(extremes, GREATEST), number_integer(count_of(view)));
	struct number imbalance = quotient(sum_total(&product), formula_sum(view));
	sum_free(&product);
	return imbalance;
}

struct number formula_weighted_mean(struct view *view)
{
	const struct weighted *weighted = view_part(view, PART_WEIGHTED);

	return quotient(sum_total(&weighted->products.sum), sum_total(&weighted->weights.sum));
}

struct spreads {
	struct number xx, yy, xy;
};

static struct spreads spreads_of(struct view *view)
{
	const struct pairs *pairs = view_part(view, PART_PAIRS);
	const struct sum *x = &pairs->sums[PAIRS_X], *y = &pairs->sums[PAIRS_Y];

	note_rounded_terms(view, &pairs->sums[PAIRS_XY]);
	return (struct spreads){spread_of(pairs->count, x, x, &pairs->sums[PAIRS_XX]),
	                        spread_of(pairs->count, y, y, &pairs->sums[PAIRS_YY]),
	                        spread_of(pairs->count, x, y, &pairs->sums[PAIRS_XY])};
}

static bool has_two_pairs(const struct view *view)
{
	return ((const struct pairs *)view_part(view, PART_PAIRS))->count >= 2;
}

struct number formula_correlation(struct view *view)
{
	struct spreads spreads = spreads_of(view);

	if (!has_two_pairs(view))
		return missing;
	if (!number_present(spreads.xy))
		return undefined;
	if (spreads.xx.digits == 0 || spreads.yy.digits == 0)
		return missing;
	return from_real(number_to_real(spreads.xy) /
	                 (sqrtl(number_to_real(spreads.xx)) * sqrtl(number_to_real(spreads.yy))));
}

struct number formula_slope(struct view *view)
{
	struct spreads spreads = spreads_of(view);

	if (!has_two_pairs(view))
		return missing;
	return number_present(spreads.xy) ? spread_divide(spreads.xy, spreads.xx) : undefined;
}
