#include "common/number/spread.h"

#include <stdlib.h>

static struct number spread_in_full(uint64_t count, const struct sum *x, const struct sum *y,
                                    const struct sum *products)
{
	struct big left = sum_expand(x), right = sum_expand(y), both = sum_expand(products);
	struct big spread = {0};

	for (int i = 0; i < both.count; i++)
		big_add_product(&spread, big_limb(&both, i), number_integer(count));
	for (int i = 0; i < left.count; i++)
		for (int j = 0; j < right.count; j++) {
			struct number a = big_limb(&left, i), b = big_limb(&right, j);

			big_add(&spread, -a.digits * b.digits, a.exponent + b.exponent);
		}
	free(left.limbs);
	free(right.limbs);
	free(both.limbs);
	return big_finish(&spread);
}

static bool has_at_most(const struct sum *sum, int digits)
{
	return !sum->overflow && digit_count(magnitude_of(sum->digits)) <= digits;
}

struct number spread_of(uint64_t count, const struct sum *x, const struct sum *y,
                        const struct sum *products)
{
	const int room = NUMBER_DIGITS - 1; /* so that the difference fits too */

	if ((x->flags | y->flags) & (SUM_PLUS_INFINITY | SUM_MINUS_INFINITY))
		return (struct number){.kind = NUMBER_MISSING};
	if (products->exponent != x->exponent + y->exponent || !has_at_most(x, room / 2) ||
	    !has_at_most(y, room / 2) || !has_at_most(products, room - digit_count(count)))
		return spread_in_full(count, x, y, products);
	return number_finite(products->digits * (int128)count - x->digits * y->digits,
	                     products->exponent);
}

struct number spread_divide(struct number spread, struct number divisor)
{
	bool is_inexact = spread.rounded || divisor.rounded;

	spread.rounded = divisor.rounded = false;
	struct number quotient = number_divide(spread, divisor);
	return is_inexact ? number_round(quotient, NUMBER_QUOTIENT_DIGITS) : quotient;
}
