#include "common/number/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/number/big.h"

const uint64_t small_powers_of_ten[20] = {1U,
                                          10U,
                                          100U,
                                          1000U,
                                          10000U,
                                          100000U,
                                          1000000U,
                                          10000000U,
                                          100000000U,
                                          1000000000U,
                                          10000000000U,
                                          100000000000U,
                                          1000000000000U,
                                          10000000000000U,
                                          100000000000000U,
                                          1000000000000000U,
                                          10000000000000000U,
                                          100000000000000000U,
                                          1000000000000000000U,
                                          10000000000000000000U};

static const struct number missing = {.kind = NUMBER_MISSING};

bool digits_shift(int128 *digits, int places)
{
	if (*digits == 0 || places == 0)
		return true;
	if (places >= NUMBER_DIGITS ||
	    magnitude_of(*digits) >= power_of_ten(NUMBER_DIGITS - places))
		return false;
	*digits *= (int128)power_of_ten(places);
	return true;
}

/* Gives both the smaller exponent. False if the other's digits would not fit. */
static bool align(struct number *a, struct number *b)
{
	struct number *coarse = a->exponent > b->exponent ? a : b, *fine = coarse == a ? b : a;

	if (!digits_shift(&coarse->digits, coarse->exponent - fine->exponent))
		return false;
	coarse->exponent = fine->exponent;
	return true;
}

static struct number infinity(int sign)
{
	return sign ? (struct number){.digits = sign, .kind = NUMBER_INFINITE} : missing;
}

/* Like floating point, a result beyond the range of exponents becomes inf or 0, and is marked. */
static struct number settle(struct number result, struct number a, struct number b)
{
	result.rounded |= a.rounded || b.rounded;
	if (abs(result.exponent) < NUMBER_EXPONENT_LIMIT - NUMBER_DIGITS)
		return result;
	int first = result.exponent + digit_count(magnitude_of(result.digits)) - 1;
	if (result.digits == 0) {
		result.exponent = 0;
	} else if (abs(first) > NUMBER_EXPONENT_LIMIT) {
		result = first > 0 ? infinity(number_sign(result)) : number_integer(0);
		result.rounded = true;
	}
	return result;
}

int number_compare(struct number a, struct number b)
{
	if (a.kind == NUMBER_INFINITE || b.kind == NUMBER_INFINITE)
		return (a.kind == NUMBER_INFINITE) * number_sign(a) -
		       (b.kind == NUMBER_INFINITE) * number_sign(b);
	if (!align(&a, &b))
		return a.exponent > b.exponent ? number_sign(a) : -number_sign(b);
	return (a.digits > b.digits) - (a.digits < b.digits);
}

int number_order(const void *a, const void *b)
{
	return number_compare(*(const struct number *)a, *(const struct number *)b);
}

struct number number_add(struct number a, struct number b)
{
	int128 total;

	if (!number_present(a) || !number_present(b))
		return missing;
	if (a.kind == NUMBER_INFINITE)
		return b.kind == NUMBER_INFINITE && a.digits != b.digits ? missing : a;
	if (b.kind == NUMBER_INFINITE)
		return b;
	if (align(&a, &b) && !__builtin_add_overflow(a.digits, b.digits, &total) &&
	    magnitude_of(total) < power_of_ten(NUMBER_DIGITS))
		return settle(number_finite(total, a.exponent), a, b);

	struct big wide = {0};
	big_add(&wide, a.digits, a.exponent);
	big_add(&wide, b.digits, b.exponent);
	return settle(big_finish(&wide), a, b);
}

struct number number_subtract(struct number a, struct number b)
{
	return number_add(a, number_negate(b));
}

struct number number_multiply(struct number a, struct number b)
{
	if (!number_present(a) || !number_present(b))
		return missing;
	if (a.kind == NUMBER_INFINITE || b.kind == NUMBER_INFINITE)
		return infinity(number_sign(a) * number_sign(b));
	if (digit_count(magnitude_of(a.digits)) + digit_count(magnitude_of(b.digits)) <=
	    NUMBER_DIGITS)
		return settle(number_finite(a.digits * b.digits, a.exponent + b.exponent), a, b);

	struct big wide = {0};
	big_add_product(&wide, a, b);
	return settle(big_finish(&wide), a, b);
}

struct division {
	uint128 quotient, remainder, divisor;
	int exponent;
};

static struct division begin_division(struct number a, struct number b)
{
	uint128 divisor = magnitude_of(b.digits), quotient = magnitude_of(a.digits) / divisor;

	return (struct division){quotient, magnitude_of(a.digits) - quotient * divisor, divisor,
	                         a.exponent - b.exponent};
}

/* One more digit, for a divisor so long that ten times the remainder would not fit. */
static void extend_by_adding(struct division *division)
{
	uint128 remainder = 0;

	division->quotient *= 10;
	for (int i = 0; i < 10; i++) {
		remainder += division->remainder;
		if (remainder >= division->divisor) {
			remainder -= division->divisor;
			division->quotient++;
		}
	}
	division->remainder = remainder;
	division->exponent--;
}

/* Long division, as many digits at a time as fit, until it ends or the quotient has `digits`. */
static void extend(struct division *division, int digits)
{
	int room = NUMBER_DIGITS - digit_count(division->divisor);

	while (division->remainder != 0 && digit_count(division->quotient) < digits) {
		if (room <= 0) {
			extend_by_adding(division);
			continue;
		}
		int places = digits - digit_count(division->quotient);
		places = places < room ? places : room;
		uint128 dividend = division->remainder * power_of_ten(places);
		uint128 next = dividend / division->divisor;
		division->remainder = dividend - next * division->divisor;
		division->quotient = division->quotient * power_of_ten(places) + next;
		division->exponent -= places;
	}
}

/* Whether more digits could end the division: the divisor's odd factors must cancel now. */
static bool can_end(const struct division *division)
{
	uint128 odd = division->divisor;

	while (odd % 2 == 0)
		odd /= 2;
	while (odd % 5 == 0)
		odd /= 5;
	return division->remainder % odd == 0;
}

__attribute__((flatten)) struct number number_divide(struct number a, struct number b)
{
	if (!number_present(a) || !number_present(b) || b.digits == 0)
		return missing;
	if (a.kind == NUMBER_INFINITE)
		return infinity(b.kind == NUMBER_FINITE ? number_sign(a) * number_sign(b) : 0);
	if (b.kind == NUMBER_INFINITE)
		return number_integer(0);

	struct division division = begin_division(a, b);
	extend(&division, NUMBER_QUOTIENT_DIGITS + 1);
	if (division.remainder != 0 && (division.exponent >= 0 || can_end(&division)))
		extend(&division, NUMBER_DIGITS);

	int sign = number_sign(a) * number_sign(b);
	struct number result = number_finite(sign * (int128)division.quotient, division.exponent);
	if (division.remainder != 0) {
		int whole = digit_count(division.quotient) + division.exponent;
		bool large = whole > NUMBER_QUOTIENT_DIGITS && whole <= NUMBER_DIGITS;

		if (whole == NUMBER_DIGITS && division.remainder * 2 >= division.divisor)
			result.digits += sign;
		result = number_round(result, large ? whole : NUMBER_QUOTIENT_DIGITS);
	}
	return settle(result, a, b);
}

struct number number_divide_to_places(struct number a, struct number b, int places)
{
	if (b.digits == 0)
		return missing;
	struct division division = begin_division(a, b);
	extend(&division, NUMBER_DIGITS);
	if (division.remainder != 0 && division.exponent > -places) {
		struct number shorter = number_divide(a, b);

		shorter.rounded = true;
		return shorter;
	}
	/* Only where no digit is cut off does the remainder decide. */
	division.quotient +=
		division.exponent == -places && division.remainder * 2 >= division.divisor;
	struct number result = number_finite(
		number_sign(a) * number_sign(b) * (int128)division.quotient, division.exponent);
	return settle(number_round(number_round_places(result, places), NUMBER_DIGITS), a, b);
}

/* What is left of a when b is taken from it as often as it fits, with the sign of a. */
static struct number remainder_of(struct number a, struct number b)
{
	if (a.exponent < b.exponent && !align(&a, &b))
		return a;
	struct division division = begin_division(a, b);

	/* The quotient is of no use, so each digit of it is dropped as it comes. */
	while (division.exponent > 0 && division.remainder != 0) {
		division.quotient = 0;
		extend_by_adding(&division);
	}
	return number_finite(number_sign(a) * (int128)division.remainder, b.exponent);
}

struct number number_modulo(struct number a, struct number b)
{
	if (a.kind != NUMBER_FINITE || !number_present(b) || b.digits == 0)
		return missing;
	struct number remainder = b.kind == NUMBER_FINITE ? remainder_of(a, b) : a;

	if (number_sign(remainder) == -number_sign(b))
		remainder = number_add(remainder, b);
	return settle(remainder, a, b);
}

struct number number_round(struct number number, int digits)
{
	uint128 magnitude = magnitude_of(number.digits);
	int surplus = digit_count(magnitude) - digits;

	if (number.kind != NUMBER_FINITE || surplus <= 0)
		return number;
	magnitude = (magnitude + power_of_ten(surplus) / 2) / power_of_ten(surplus);
	if (magnitude == power_of_ten(digits)) {
		magnitude = power_of_ten(digits - 1);
		surplus++;
	}
	number.digits = number_sign(number) * (int128)magnitude;
	number.exponent += surplus;
	return number;
}

struct number number_round_places(struct number number, int places)
{
	int surplus = -places - number.exponent;

	if (number.kind != NUMBER_FINITE || surplus <= 0)
		return number;
	uint128 magnitude = 0;
	if (surplus <= NUMBER_DIGITS)
		magnitude = (magnitude_of(number.digits) + power_of_ten(surplus) / 2) /
		            power_of_ten(surplus);
	number.digits = number_sign(number) * (int128)magnitude;
	number.exponent = -places;
	return number;
}

bool number_to_unsigned(struct number number, int places, uint64_t *value)
{
	int128 digits = number.digits;
	int shift = number.exponent + places;

	if (number.kind != NUMBER_FINITE || digits < 0)
		return false;
	if (shift < 0)
		digits = -shift > NUMBER_DIGITS ? 0 : digits / (int128)power_of_ten(-shift);
	else if (!digits_shift(&digits, shift))
		return false;
	*value = (uint64_t)digits;
	return digits <= UINT64_MAX;
}
