/*
 * Exact decimal numbers of up to 38 digits: digits * 10^exponent. They never pass through a double.
 *
 * An operation on a missing value gives a missing value, as does one that has no answer
 * (a division by zero, inf - inf). A zeroed struct number is missing.
 */
#ifndef COMMON_NUMBER_NUMBER_H
#define COMMON_NUMBER_NUMBER_H

#include "common/base/text.h"

/* Aligned like a pointer, so that a million groups' numbers need no padding. */
__extension__ typedef __int128 int128 __attribute__((aligned(8)));
__extension__ typedef unsigned __int128 uint128;

enum {
	NUMBER_DIGITS = 38,
	NUMBER_QUOTIENT_DIGITS = 17, /* for a quotient that does not end */
	NUMBER_EXPONENT_LIMIT = 999, /* of the first digit, in either direction */
};

enum __attribute__((packed)) number_kind {
	NUMBER_MISSING,
	NUMBER_FINITE,
	NUMBER_INFINITE,
	NUMBER_NAN
};

struct number {
	int128 digits; /* +1 or -1 when infinite */
	int exponent;
	enum number_kind kind;
	bool rounded; /* it, or a number that it came from, had more than NUMBER_DIGITS digits */
};

/* Every member is given, or gcc builds the number on the stack and stalls as it copies it. */
static inline struct number number_finite(int128 digits, int exponent)
{
	return (struct number){digits, exponent, NUMBER_FINITE, false};
}

static inline struct number number_integer(int128 value)
{
	return number_finite(value, 0);
}

/* Finite or infinite: neither missing nor nan. */
static inline bool number_present(struct number number)
{
	return number.kind == NUMBER_FINITE || number.kind == NUMBER_INFINITE;
}

static inline int number_sign(struct number number)
{
	return (number.digits > 0) - (number.digits < 0);
}

static inline struct number number_negate(struct number number)
{
	number.digits = -number.digits;
	return number;
}

static inline uint128 magnitude_of(int128 value)
{
	return value < 0 ? -(uint128)value : (uint128)value;
}

/* 10^exponent, for 0 <= exponent <= NUMBER_DIGITS. */
extern const uint64_t small_powers_of_ten[20];
static inline uint128 power_of_ten(int exponent)
{
	if (exponent < 20)
		return small_powers_of_ten[exponent];
	return (uint128)small_powers_of_ten[19] * small_powers_of_ten[exponent - 19];
}

/* How many decimal digits `value` has; none for 0. */
static inline int digit_count(uint128 value)
{
	uint64_t high = (uint64_t)(value >> 64), low = (uint64_t)value;
	int bits = high ? 128 - __builtin_clzll(high) : 64 - __builtin_clzll(low | 1);
	int estimate = bits * 1233 >> 12; /* 1233 / 4096 is just under log10(2) */

	return estimate +
	       (high ? value >= power_of_ten(estimate) : low >= small_powers_of_ten[estimate]);
}

/* Multiplies by 10^places, places >= 0. False, with no change, if that passes NUMBER_DIGITS. */
bool digits_shift(int128 *digits, int places);

/* Orders two present numbers, like strcmp. */
int number_compare(struct number a, struct number b);

/* The same for qsort(). */
int number_order(const void *a, const void *b);

/* Exact up to NUMBER_DIGITS digits; past that the result is marked as rounded. */
struct number number_add(struct number a, struct number b);
struct number number_subtract(struct number a, struct number b);
struct number number_multiply(struct number a, struct number b);

/*
 * Exact if the quotient ends within NUMBER_DIGITS digits. Otherwise it has NUMBER_QUOTIENT_DIGITS
 * significant digits, or all of its whole digits if they are more.
 */
struct number number_divide(struct number a, struct number b);

/*
 * The quotient of two finite numbers to `places` after the point, halves away from zero. If that
 * needs over NUMBER_DIGITS digits, it is number_divide()'s, marked as rounded unless it is exact.
 */
struct number number_divide_to_places(struct number a, struct number b, int places);

/* a - b * floor(a / b), which has the sign of b. The quotient may have any size. */
struct number number_modulo(struct number a, struct number b);

/* To at most `digits` significant digits, halves away from zero. */
struct number number_round(struct number number, int digits);

/* To at most `places` after the point, halves away from zero. */
struct number number_round_places(struct number number, int places);

/* Times the number by 10^places and drops the fraction. False if not from 0 to UINT64_MAX. */
bool number_to_unsigned(struct number number, int places, uint64_t *value);

/* To the nearest double, and back as the fewest digits that give that double. Missing is nan. */
double number_to_double(struct number number);
struct number number_from_double(double value);

/*
 * The same for long double, whose range holds every number of ours. The way back keeps `digits`
 * significant digits, at most 18. Past NUMBER_EXPONENT_LIMIT it gives inf or 0, marked as rounded.
 */
long double number_to_real(struct number number);
struct number number_from_real(long double value, int digits);

#endif
