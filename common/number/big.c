#include "common/number/big.h"

#include "common/base/memory.h"

enum { BASE = 1000000000 };

/* The limb for 10^(9 * place), made if need be. */
static int32_t *limb_at(struct big *big, int place)
{
	if (big->count == 0)
		big->lowest = place;
	int lowest = place < big->lowest ? place : big->lowest;
	int end = place >= big->lowest + big->count ? place + 1 : big->lowest + big->count;

	if (end - lowest > big->count) {
		int32_t *limbs = allocate((size_t)(end - lowest), sizeof *limbs);

		for (int i = 0; i < big->count; i++)
			limbs[big->lowest - lowest + i] = big->limbs[i];
		free(big->limbs);
		*big = (struct big){limbs, lowest, end - lowest};
	}
	return &big->limbs[place - big->lowest];
}

/* Adds up to 18 digits at a limb's place. */
static void add_at(struct big *big, int64_t carry, int place)
{
	for (; carry != 0; place++) {
		int32_t *limb = limb_at(big, place);

		carry += *limb;
		*limb = (int32_t)(carry % BASE);
		carry /= BASE;
	}
}

void big_add(struct big *big, int128 digits, int exponent)
{
	int within = (exponent % BIG_LIMB_DIGITS + BIG_LIMB_DIGITS) % BIG_LIMB_DIGITS;
	int64_t scale = (int64_t)small_powers_of_ten[within];

	for (int place = (exponent - within) / BIG_LIMB_DIGITS; digits != 0; digits /= BASE)
		add_at(big, (int64_t)(digits % BASE) * scale, place++);
}

void big_add_big(struct big *big, const struct big *other)
{
	for (int i = 0; i < other->count; i++)
		add_at(big, other->limbs[i], other->lowest + i);
}

void big_add_product(struct big *big, struct number a, struct number b)
{
	const int128 half = (int128)power_of_ten(19);
	const int128 left[] = {a.digits % half, a.digits / half};
	const int128 right[] = {b.digits % half, b.digits / half};

	for (int i = 0; i < 2; i++)
		for (int j = 0; j < 2; j++)
			big_add(big, left[i] * right[j], a.exponent + b.exponent + 19 * (i + j));
}

/* Makes the limbs those of the magnitude, none negative, and returns the sign. */
static int take_sign(struct big *big)
{
	int sign = 0, borrow = 0;

	for (int i = big->count - 1; i >= 0 && sign == 0; i--)
		sign = (big->limbs[i] > 0) - (big->limbs[i] < 0);
	for (int i = 0; i < big->count; i++) {
		int32_t limb = sign * big->limbs[i] - borrow;

		borrow = limb < 0;
		big->limbs[i] = limb + borrow * BASE;
	}
	return sign;
}

struct number big_finish(struct big *big)
{
	int sign = take_sign(big), first_lost = -1;
	struct number result = number_finite(0, BIG_LIMB_DIGITS * (big->lowest + big->count));
	const int128 full = (int128)power_of_ten(NUMBER_DIGITS - 1);

	for (int i = big->count * BIG_LIMB_DIGITS - 1; i >= 0; i--) {
		int32_t scale = (int32_t)small_powers_of_ten[i % BIG_LIMB_DIGITS];
		int digit = big->limbs[i / BIG_LIMB_DIGITS] / scale % 10;

		if (result.digits < full) {
			result.digits = result.digits * 10 + digit;
			result.exponent--;
		} else {
			first_lost = first_lost < 0 ? digit : first_lost;
			result.rounded |= digit != 0;
		}
	}
	result.digits = sign * (result.digits + (first_lost >= 5));
	free(big->limbs);
	*big = (struct big){0};
	return sign != 0 ? number_round(result, NUMBER_DIGITS) : number_integer(0);
}
