/* Between exact decimals and binary floating point. Nothing else converts one into the other. */
#include "common/number/number.h"

#include <math.h>
#include <stdlib.h>

#include "common/number/format.h"
#include "common/number/shortest.h"

double number_to_double(struct number number)
{
	if (number.kind != NUMBER_FINITE)
		return number.kind == NUMBER_INFINITE ? number_sign(number) * HUGE_VAL
		                                      : (double)NAN;
	/* With both operands exact, one IEEE operation rounds correctly. */
	if (magnitude_of(number.digits) <= UINT64_C(1) << 53 && abs(number.exponent) < 20) {
		double digits = (double)(int64_t)number.digits;
		double scale = (double)small_powers_of_ten[abs(number.exponent)];

		return number.exponent < 0 ? digits / scale : digits * scale;
	}
	char text[FORMAT_SIZE];
	*format_number(text, number) = '\0';
	return strtod(text, NULL);
}

struct number number_from_double(double value)
{
	if (isnan(value))
		return (struct number){.kind = NUMBER_NAN};
	if (isinf(value))
		return (struct number){.digits = value < 0 ? -1 : 1, .kind = NUMBER_INFINITE};
	struct shortest shortest = shortest_decimal(fabs(value));
	int128 digits = shortest.digits;
	return number_finite(value < 0 ? -digits : digits, shortest.exponent);
}

long double number_to_real(struct number number)
{
	if (number.kind != NUMBER_FINITE)
		return number_to_double(number);
	int places = abs(number.exponent);
	long double digits = (long double)number.digits;
	long double scale =
		places <= NUMBER_DIGITS ? (long double)power_of_ten(places) : powl(10, places);
	return number.exponent < 0 ? digits / scale : digits * scale;
}

struct number number_from_real(long double value, int digits)
{
	if (!isfinite(value) || value == 0)
		return number_from_double((double)value);
	int exponent = (int)floorl(log10l(fabsl(value))) + 1 - digits;
	if (abs(exponent) > 2 * NUMBER_EXPONENT_LIMIT) {
		struct number beyond = number_from_double((double)value);

		beyond.rounded = true;
		return beyond;
	}
	long double scale = number_to_real(number_finite(1, abs(exponent)));
	long long scaled = llrintl(exponent < 0 ? value * scale : value / scale);

	/* Only now, after rounding, is it known which side of the limit it is on. */
	return number_multiply(number_finite(scaled, exponent), number_integer(1));
}
