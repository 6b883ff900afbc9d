#include "common/number/format.h"

#include <endian.h>
#include <math.h>
#include <stdlib.h>

#include "common/number/shortest.h"

enum { EIGHT_DIGITS = 100000000, MOST_DIGITS = 40 };

/* Splits into halves, quarters and digits, all lanes of a word at once. */
static uint64_t eight_digits(uint64_t value)
{
	uint64_t halves = value / 10000 | value % 10000 << 32;
	uint64_t hundreds = (halves * 10486 >> 20) & UINT64_C(0x0000007f0000007f);
	uint64_t quarters = hundreds | (halves - 100 * hundreds) << 16;
	uint64_t tens = (quarters * 103 >> 10) & UINT64_C(0x000f000f000f000f);

	return (tens | (quarters - 10 * tens) << 8) | UINT64_C(0x3030303030303030);
}

/* Writes the last `count` (1 to 8) of a value's eight digits, but touches 8 bytes. */
static char *put_group(char *out, uint64_t value, int count)
{
	uint64_t word = htole64(eight_digits(value) >> 8 * (8 - count));

	memcpy(out, &word, sizeof word);
	return out + count;
}

/* Exactly `count` digits, padded with zeros in front. */
static char *put_digits(char *out, uint64_t value, int count)
{
	if (count > 16) {
		out = put_group(out, value / EIGHT_DIGITS / EIGHT_DIGITS, count - 16);
		value %= (uint64_t)EIGHT_DIGITS * EIGHT_DIGITS;
		count = 16;
	}
	if (count > 8)
		return put_group(put_group(out, value / EIGHT_DIGITS, count - 8),
		                 value % EIGHT_DIGITS, 8);
	return put_group(out, value, count);
}

__attribute__((flatten)) char *format_unsigned(char *out, uint64_t value)
{
	return put_digits(out, value, digit_count(value | 1));
}

char *format_integer(char *out, int64_t value)
{
	*out = '-';
	return format_unsigned(out + (value < 0), (uint64_t)magnitude_of(value));
}

static char *put_wide(char *out, uint128 value)
{
	if (value <= UINT64_MAX)
		return format_unsigned(out, (uint64_t)value);
	out = format_unsigned(out, (uint64_t)(value / power_of_ten(19)));
	return put_digits(out, (uint64_t)(value % power_of_ten(19)), 19);
}

/* Opens a gap of `size` bytes before digits that start at `at`. */
static void open_gap(char *at, int size)
{
	char moved[MOST_DIGITS];

	memcpy(moved, at, sizeof moved);
	memcpy(at + size, moved, sizeof moved);
}

static char *put_exponent(char *digits, int count, int exponent)
{
	open_gap(digits + 1, 1);
	digits[1] = '.';
	char *out = digits + count + (count > 1);
	*out++ = 'e';
	*out++ = exponent < 0 ? '-' : '+';
	if (abs(exponent) < 10)
		*out++ = '0';
	return format_unsigned(out, (uint64_t)abs(exponent));
}

/* Plain when the first digit's exponent is from `least` to `most`. */
static char *put_decimal(char *out, uint128 digits, int exponent, int least, int most)
{
	int count = (int)(put_wide(out, digits) - out), whole = count + exponent;

	if (digits == 0 || (exponent == 0 && whole - 1 <= most))
		return out + count;
	while (out[count - 1] == '0')
		count--;
	if (whole - 1 < least || whole - 1 > most)
		return put_exponent(out, count, whole - 1);
	if (whole >= count) {
		memset(out + count, '0', MOST_DIGITS);
		return out + whole;
	}
	if (whole > 0) {
		open_gap(out + whole, 1);
		out[whole] = '.';
		return out + count + 1;
	}
	open_gap(out, 2 - whole);
	for (int i = 0; i < 2 - whole; i++)
		out[i] = i == 1 ? '.' : '0';
	return out + 2 - whole + count;
}

/* One to eight places. The trailing zeros vary from row to row, so no branch depends on them. */
static char *put_few_places(char *out, uint64_t digits, int places)
{
	uint64_t unit = small_powers_of_ten[places];
	uint64_t fraction = eight_digits(digits % unit * small_powers_of_ten[8 - places]);
	uint64_t nonzero = fraction ^ UINT64_C(0x3030303030303030), word = htole64(fraction);

	out = put_digits(out, digits / unit, digit_count(digits / unit | 1));
	*out = '.';
	memcpy(out + 1, &word, sizeof word);
	return nonzero != 0 ? out + 1 + 8 - __builtin_clzll(nonzero) / 8 : out;
}

__attribute__((flatten)) char *format_finite(char *out, int128 digits, int exponent)
{
	*out = '-';
	if (exponent < 0 && exponent >= -8 && magnitude_of(digits) <= UINT64_MAX)
		return put_few_places(out + (digits < 0), (uint64_t)magnitude_of(digits),
		                      -exponent);
	return put_decimal(out + (digits < 0), magnitude_of(digits), exponent, -NUMBER_DIGITS,
	                   NUMBER_DIGITS - 1);
}

char *format_special(char *out, enum number_kind kind, int sign)
{
	if (kind == NUMBER_MISSING)
		return out;
	const char *word = kind == NUMBER_NAN ? "nan" : sign < 0 ? "-inf" : "inf";
	return mempcpy(out, word, strlen(word));
}

char *format_fixed(char *out, struct number number, int places)
{
	number = number_round_places(number, places);
	char *end = format_number(out, number);
	struct text written = text_between(out, end);

	if (number.kind != NUMBER_FINITE || places == 0 || text_find_byte(written, 'e'))
		return end;
	const char *point = text_find_byte(written, '.');
	if (!point) {
		point = end;
		*end++ = '.';
	}
	while (end - point <= places)
		*end++ = '0';
	return end;
}

__attribute__((flatten)) char *format_double(char *out, double value)
{
	if (!isfinite(value))
		return format_number(out, number_from_double(value));
	struct shortest shortest = shortest_decimal(fabs(value));
	*out = '-';
	return put_decimal(out + (signbit(value) != 0), shortest.digits, shortest.exponent, -4, 15);
}
