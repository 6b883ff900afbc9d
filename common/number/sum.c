#include "common/number/sum.h"

#include "common/base/memory.h"

enum { BOTH_INFINITIES = SUM_PLUS_INFINITY | SUM_MINUS_INFINITY };

static struct big *overflow_of(struct sum *sum)
{
	if (!sum->overflow)
		sum->overflow = allocate(1, sizeof *sum->overflow);
	return sum->overflow;
}

static void add_finite(struct sum *sum, int128 digits, int exponent)
{
	int128 total;

	if (sum->digits == 0 ||
	    (exponent < sum->exponent && digits_shift(&sum->digits, sum->exponent - exponent)))
		sum->exponent = exponent;
	if (exponent > sum->exponent && digits_shift(&digits, exponent - sum->exponent))
		exponent = sum->exponent;
	if (exponent == sum->exponent && !__builtin_add_overflow(sum->digits, digits, &total))
		sum->digits = total;
	else
		big_add(overflow_of(sum), digits, exponent);
}

void sum_add_unaligned(struct sum *sum, const struct number *term)
{
	if (term->rounded)
		sum->flags |= SUM_ROUNDED_TERM;
	if (term->kind == NUMBER_FINITE)
		add_finite(sum, term->digits, term->exponent);
	else if (term->kind == NUMBER_INFINITE)
		sum->flags |= term->digits > 0 ? SUM_PLUS_INFINITY : SUM_MINUS_INFINITY;
	else
		sum->flags |= BOTH_INFINITIES; /* no answer, as for 0 * inf */
}

void sum_add_product(struct sum *sum, struct number a, struct number b)
{
	if (a.rounded || b.rounded)
		sum->flags |= SUM_ROUNDED_TERM;
	if (a.kind != NUMBER_FINITE || b.kind != NUMBER_FINITE) {
		struct number product = number_multiply(a, b);

		sum_add_unaligned(sum, &product);
	} else if ((magnitude_of(a.digits) | magnitude_of(b.digits)) <= INT64_MAX) {
		add_finite(sum, a.digits * b.digits, a.exponent + b.exponent);
	} else {
		big_add_product(overflow_of(sum), a, b);
	}
}

void sum_merge(struct sum *sum, const struct sum *other)
{
	add_finite(sum, other->digits, other->exponent);
	if (other->overflow)
		big_add_big(overflow_of(sum), other->overflow);
	sum->flags |= other->flags;
}

void sum_scale(struct sum *sum, struct number factor)
{
	struct sum product = {.flags = sum->flags};
	struct big terms = {0};

	if (magnitude_of(sum->digits) <= INT64_MAX && !sum->overflow)
		sum_add_product(&product, number_finite(sum->digits, sum->exponent), factor);
	else
		terms = sum_expand(sum);
	for (int i = 0; i < terms.count; i++)
		sum_add_product(&product, big_limb(&terms, i), factor);
	free(terms.limbs);
	sum_free(sum);
	*sum = product;
}

struct big sum_expand(const struct sum *sum)
{
	struct big big = {0};

	big_add(&big, sum->digits, sum->exponent);
	if (sum->overflow)
		big_add_big(&big, sum->overflow);
	return big;
}

struct number sum_total_in_full(const struct sum *sum)
{
	struct number total = number_finite(sum->digits, sum->exponent);

	if ((sum->flags & BOTH_INFINITIES) == BOTH_INFINITIES)
		return (struct number){.kind = NUMBER_MISSING};
	if (sum->flags & BOTH_INFINITIES)
		return (struct number){.digits = sum->flags & SUM_PLUS_INFINITY ? 1 : -1,
		                       .kind = NUMBER_INFINITE};
	if (sum->overflow || magnitude_of(sum->digits) >= power_of_ten(NUMBER_DIGITS)) {
		struct big big = sum_expand(sum);

		total = big_finish(&big);
	}
	total.rounded |= (sum->flags & SUM_ROUNDED_TERM) != 0;
	return total;
}

void sum_free(struct sum *sum)
{
	if (sum->overflow)
		free(sum->overflow->limbs);
	free(sum->overflow);
	*sum = (struct sum){0};
}
