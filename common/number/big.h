/* Decimals of any length, for the rare sum that outgrows 38 digits. A zeroed one is 0. */
#ifndef COMMON_NUMBER_BIG_H
#define COMMON_NUMBER_BIG_H

#include "common/number/number.h"

enum { BIG_LIMB_DIGITS = 9 };

/* The sum of limbs[i] * 10^(9 * (lowest + i)). Limbs lie within +-10^9 and may differ in sign. */
struct big {
	int32_t *limbs;
	int lowest, count;
};

static inline struct number big_limb(const struct big *big, int index)
{
	return number_finite(big->limbs[index], BIG_LIMB_DIGITS * (big->lowest + index));
}

void big_add(struct big *big, int128 digits, int exponent);
void big_add_big(struct big *big, const struct big *other);

/* Adds a * b. Both must be finite. */
void big_add_product(struct big *big, struct number a, struct number b);

/* The nearest struct number. Releases the big, leaving it 0. */
struct number big_finish(struct big *big);

#endif
