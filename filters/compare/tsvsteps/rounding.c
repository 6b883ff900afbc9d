#include "filters/compare/tsvsteps/rounding.h"

#include <math.h>

enum { RATIO_DIGITS = 4, DRIFT_DIGITS = 12, DOUBLE_DIGITS = 15 };

static int whole_digits(struct number number)
{
	return digit_count(magnitude_of(number.digits)) + number.exponent;
}

struct number round_like(struct number number, struct number guide, int digits)
{
	int extra = whole_digits(number) - whole_digits(guide);

	if (guide.digits == 0 || guide.kind != NUMBER_FINITE)
		return number;
	return number_round(number, digits + (extra > 0 ? extra : 0));
}

struct number ratio_between(struct number before, struct number after)
{
	struct number ratio = number_divide(after, before);

	return round_like(ratio, number_subtract(ratio, number_integer(1)), RATIO_DIGITS);
}

struct number percent_between(struct number before, struct number after)
{
	struct number size = number_sign(before) < 0 ? number_negate(before) : before;

	size.exponent -= 2;
	return number_round(number_divide(number_subtract(after, before), size), NOISE_DIGITS);
}

struct change_text change_between(struct number before, struct number after)
{
	struct number percent = percent_between(before, after);
	struct change_text text = {"+"};

	if (!number_present(percent))
		return (struct change_text){"from 0"};
	memcpy(format_number(text.string + (percent.digits > 0), percent), "%", 2);
	return text;
}

struct number decimal_of(double value)
{
	struct number number = number_from_double(value);

	return number.exponent < 0 ? number_round(number, DOUBLE_DIGITS) : number;
}

struct number round_noise(struct level level)
{
	/* What is left of a fit to a series that has no noise. */
	if (level.noise < fabs(level.mean) * 1e-14)
		return number_integer(0);
	return number_round(number_from_double(level.noise), NOISE_DIGITS);
}

struct number round_level(const struct detection *detection, struct level level)
{
	struct number mean =
		round_like(decimal_of(level.mean), round_noise(level), NOISE_DIGITS - 1);

	return detection->trend ? number_round(mean, DRIFT_DIGITS) : mean;
}
