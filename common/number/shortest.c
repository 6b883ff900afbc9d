/*
 * The method is Giulietti's Schubfach: scale the interval of reals that round to the double so that
 * it is between 1 and 10 wide. It then holds at most one multiple of ten, which wins, and at least
 * one integer. From 1e-38 to 2^56 the scale is an exact power of five in 128 bits, so no table of
 * approximations is needed. The C library finds the rest by trial, some fifty times slower.
 */
#include "common/number/shortest.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/number/number.h"

enum { FRACTION_BITS = 52, EXPONENT_BIAS = 1075, LARGEST_SCALE = 54 };

static bool reads_back(struct shortest candidate, double value)
{
	char text[48];

	snprintf(text, sizeof text, "%llue%d", (unsigned long long)candidate.digits,
	         candidate.exponent);
	return strtod(text, NULL) == value;
}

static struct shortest by_trial(double value)
{
	for (int decimals = 0;; decimals++) {
		struct shortest nearest = {0};
		char text[400], *at = text;

		snprintf(text, sizeof text, "%.*e", decimals, value);
		for (; *at != 'e'; at++)
			if (is_digit(*at))
				nearest.digits = nearest.digits * 10 + (uint64_t)(*at - '0');
		nearest.exponent = (int)strtol(at + 1, NULL, 10) - decimals;
		if (reads_back(nearest, value))
			return nearest;
		/* At a power of two the interval reaches further up than down. */
		nearest.digits++;
		if (reads_back(nearest, value))
			return nearest;
	}
}

static uint128 power_of_five(int exponent)
{
	uint128 power = 1;

	for (; exponent > 19; exponent -= 19)
		power *= small_powers_of_ten[19] >> 19;
	return power * (small_powers_of_ten[exponent] >> exponent);
}

/* factor * power / 2^shift, with the lowest bit set if that is not whole. */
static uint64_t scale(uint64_t factor, uint128 power, int shift)
{
	uint128 low = (uint128)factor * (uint64_t)power;

	if (shift <= 0)
		return (uint64_t)low << -shift;
	uint128 high = (uint128)factor * (uint64_t)(power >> 64) + (low >> 64);
	if (shift <= 64) {
		uint128 all = high << 64 | (uint64_t)low;

		return (uint64_t)(all >> shift) | ((all << (128 - shift)) != 0);
	}
	return (uint64_t)(high >> (shift - 64)) | ((uint64_t)low != 0) |
	       ((high << (192 - shift)) != 0);
}

struct shortest shortest_decimal(double value)
{
	uint64_t bits;

	memcpy(&bits, &value, sizeof bits);
	if (bits == 0)
		return (struct shortest){0, 0};
	uint64_t fraction = bits & ((UINT64_C(1) << FRACTION_BITS) - 1);
	uint64_t significand = fraction | UINT64_C(1) << FRACTION_BITS;
	int binary = (int)(bits >> FRACTION_BITS) - EXPONENT_BIAS;
	bool narrow_below = fraction == 0;
	/* floor(log10(the interval's width)), from log10(2) and log10(3/4) in 22-bit fixed point */
	int exponent = (binary * 1262611 - (narrow_below ? 524031 : 0)) >> 22;
	if (exponent > 0 || exponent < -LARGEST_SCALE)
		return by_trial(value);

	/* In quarters. The ends belong to the interval only if the significand is even. */
	uint128 power = power_of_five(-exponent);
	int shift = exponent - binary;
	uint64_t odd = significand & 1;
	uint64_t low = scale(4 * significand - 2 + narrow_below, power, shift) + odd;
	uint64_t middle = scale(4 * significand, power, shift);
	uint64_t high = scale(4 * significand + 2, power, shift) - odd;

	uint64_t below = middle / 4, tens = below / 10;
	if (low <= 40 * tens || 40 * tens + 40 <= high)
		return (struct shortest){tens + (low > 40 * tens), exponent + 1};
	bool below_fits = low <= 4 * below, above_fits = 4 * below + 4 <= high;
	bool nearer_above = middle % 4 + below % 2 > 2;
	return (struct shortest){below + (below_fits && above_fits ? nearer_above : above_fits),
	                         exponent};
}
