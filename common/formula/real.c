#include "common/formula/real.h"

#include <math.h>
#include <stdlib.h>

enum {
	KEPT_DIGITS = 18, /* three more than are shown, to absorb the errors of later steps */
	LARGEST_EXACT_EXPONENT = 1000,
};

static long double to_real(struct fraction a)
{
	if (a.top.kind != NUMBER_FINITE || a.bottom.kind == NUMBER_MISSING)
		return number_to_real(a.top);
	return number_to_real(a.top) / number_to_real(a.bottom);
}

static struct fraction from_real(long double value)
{
	if (isnan(value))
		return (struct fraction){0};
	return (struct fraction){number_from_real(value, KEPT_DIGITS),
	                         .approximate = !isinf(value)};
}

/* Near 1 the logarithm lies in the last digits, so subtract while they are still exact. */
static long double logarithm(struct fraction a)
{
	long double value = to_real(a);

	if (value <= 0)
		return (long double)NAN;
	if (fabsl(value - 1) < 0.01L)
		return log1pl(to_real(fraction_subtract(a, fraction_integer(1))));
	return logl(value);
}

/* Past +-10000 it is out of our range anyway, and must not be taken for a true inf or 0. */
static struct fraction exponential(long double power)
{
	return from_real(expl(isfinite(power) ? fmaxl(fminl(power, 10000), -10000) : power));
}

struct fraction real_sqrt(struct fraction a)
{
	return from_real(sqrtl(to_real(a)));
}

struct fraction real_exp(struct fraction a)
{
	return exponential(to_real(a));
}

struct fraction real_log(struct fraction a)
{
	return from_real(logarithm(a));
}

struct fraction real_log2(struct fraction a)
{
	return from_real(logarithm(a) / logl(2));
}

struct fraction real_log10(struct fraction a)
{
	return from_real(logarithm(a) / logl(10));
}

static struct fraction whole_power(struct fraction base, int exponent)
{
	struct fraction power = fraction_integer(1);

	for (int rest = abs(exponent); rest > 0; rest /= 2) {
		if (rest % 2)
			power = fraction_multiply(power, base);
		base = fraction_multiply(base, base);
	}
	power.approximate |= power.top.rounded || power.bottom.rounded;
	return exponent < 0 ? fraction_divide(fraction_integer(1), power) : power;
}

static bool is_ordinary(struct fraction a)
{
	return a.top.kind == NUMBER_FINITE && a.top.digits != 0;
}

/* A negative base needs a whole exponent, whose last digit gives the sign. */
static struct fraction inexact_power(struct fraction base, struct fraction exponent)
{
	struct fraction size = exponential(logarithm(fraction_abs(base)) * to_real(exponent));

	if (base.top.digits > 0)
		return size;
	struct fraction parity = fraction_modulo(fraction_abs(exponent), fraction_integer(2));
	int is_odd;
	if (!fraction_is_whole(parity, 1, &is_odd))
		return (struct fraction){{.kind = NUMBER_MISSING, .rounded = parity.top.rounded}};
	return is_odd ? fraction_negate(size) : size;
}

struct fraction real_power(struct fraction base, struct fraction exponent)
{
	int whole;

	if (!fraction_present(base) || !fraction_present(exponent) ||
	    (base.top.digits == 0 && exponent.top.digits < 0))
		return (struct fraction){0};
	if (fraction_is_whole(exponent, LARGEST_EXACT_EXPONENT, &whole)) {
		struct fraction power = whole_power(base, whole);

		/* It may have left the range on the way, as 0.1^-1000 does. */
		if (is_ordinary(power) || !is_ordinary(base))
			return power;
	}
	if (base.top.digits > 0 || (is_ordinary(base) && is_ordinary(exponent)))
		return inexact_power(base, exponent);
	return from_real(powl(to_real(base), to_real(exponent)));
}
