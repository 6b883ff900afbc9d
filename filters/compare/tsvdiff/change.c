#include "filters/compare/tsvdiff/change.h"

#include <float.h>
#include <math.h>

#include "common/number/statistics.h"

enum { MARGIN_DIGITS = 12 }; /* what statistics_t95() is good for */

/* A column's values mostly have the same count of decimals. */
static bool is_less(const struct number *a, const struct number *b)
{
	return a->exponent == b->exponent && a->kind == b->kind ? a->digits < b->digits
	                                                        : number_compare(*a, *b) < 0;
}

void side_add(struct side *side, const struct reading *reading)
{
	const struct number *value = &reading->value;

	if (!number_present(*value))
		return;
	sum_add(&side->sum, value);
	sum_add_product(&side->squares, *value, *value);
	if (side->count == 0 || is_less(value, &side->least))
		side->least = *value;
	if (side->count == 0 || is_less(&side->most, value))
		side->most = *value;
	side->runs = side->count++ == 0 ? reading->runs : 0;
	side->error = reading->error;
}

static void sum_set(struct sum *sum, struct number total)
{
	sum_free(sum);
	sum_add(sum, &total);
}

void side_rescale(struct side *side, const struct unit *unit)
{
	if (side->count == 0 || !number_present(sum_total(&side->sum)))
		return;
	sum_set(&side->sum, unit_to_base(sum_total(&side->sum), unit));
	sum_set(&side->squares, unit_to_base(unit_to_base(sum_total(&side->squares), unit), unit));
	side->least = unit_to_base(side->least, unit);
	side->most = unit_to_base(side->most, unit);
}

struct number side_mean(const struct side *side)
{
	struct number total = sum_total(&side->sum);

	return side->count == 1 ? total : number_divide(total, number_integer(side->count));
}

struct change change_between(const struct side *base, const struct side *new)
{
	struct change change = {
		.base = number_multiply(sum_total(&base->sum), number_integer(new->count)),
		.new = number_multiply(sum_total(&new->sum), number_integer(base->count)),
		.weight = number_integer((int128)base->count * new->count)};

	change.difference = number_subtract(change.new, change.base);
	return change;
}

static struct number magnitude(struct number number)
{
	return number.digits < 0 ? number_negate(number) : number;
}

struct number change_size(const struct change *change)
{
	if (change->difference.digits == 0) /* also from inf to inf, where it is missing */
		return number_integer(0);
	if (change->base.digits == 0 || change->base.kind == NUMBER_INFINITE)
		return number_from_double(HUGE_VAL);
	return magnitude(number_divide(change->difference, change->base));
}

bool change_exceeds(const struct change *change, const struct limit *limit, struct number allowance)
{
	if (change->difference.digits == 0 || change->base.kind == NUMBER_INFINITE)
		return change->difference.digits != 0;
	struct number excess = number_subtract(magnitude(change->difference),
	                                       number_multiply(allowance, change->weight));
	return excess.digits > 0 && limit_compare(limit, excess, change->base) > 0;
}

static bool is_past(struct number old, struct number new, bool is_rise, const struct limit *limit)
{
	return number_compare(new, old) * (is_rise ? 1 : -1) > 0 &&
	       limit_compare(limit, number_subtract(new, old), old) > 0;
}

bool sides_are_apart(const struct side *base, const struct side *new, bool is_rise,
                     const struct limit *limit)
{
	struct number nearest = is_rise ? new->least : new->most;

	return base->runs == 0 && new->runs == 0 && is_past(base->least, nearest, is_rise, limit) &&
	       is_past(base->most, nearest, is_rise, limit);
}

static struct number variance_of_mean(const struct side *side)
{
	if (side->runs > 0) {
		struct number error = number_round(
			number_multiply(sum_total(&side->sum), number_from_double(side->error)),
			DBL_DIG);

		return number_multiply(error, error);
	}
	return number_divide(statistics_variance(side->count, &side->sum, &side->squares),
	                     number_integer(side->count));
}

static struct number times_root(double factor, struct number square)
{
	return number_from_real(factor * sqrtl(number_to_real(square)), DBL_DECIMAL_DIG);
}

/* How many digits stand before the point; less than none if zeros follow it. */
static int whole_digits(struct number number)
{
	return digit_count(magnitude_of(number.digits)) + number.exponent;
}

/* The digits of a bound end where those of the margin do. */
static struct number bound(struct number middle, struct number margin)
{
	struct number sum = number_add(middle, margin);
	int digits = whole_digits(sum) - whole_digits(margin) + MARGIN_DIGITS;

	return number_round(sum, digits > 0 ? digits : 1);
}

struct interval welch_interval(const struct side *base, const struct side *new,
                               struct number difference)
{
	struct number of_base = variance_of_mean(base);
	struct number variance = number_add(of_base, variance_of_mean(new));

	if (variance.kind != NUMBER_FINITE)
		return (struct interval){0};
	if (variance.digits == 0)
		return (struct interval){difference, difference};

	/* The degrees of freedom by Welch and Satterthwaite. */
	double share = number_to_double(number_divide(of_base, variance));
	double freedom = 1 / (share * share / (double)(side_runs(base) - 1) +
	                      (1 - share) * (1 - share) / (double)(side_runs(new) - 1));
	struct number margin = times_root(statistics_t95(fmax(freedom, 1)), variance);
	return (struct interval){bound(difference, number_negate(margin)),
	                         bound(difference, margin)};
}
