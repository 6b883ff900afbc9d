#include "filters/reshape/tsvagg/sums.h"

#include <math.h>

/* NA and -- are not counted even in a column that nothing reads as numbers. */
static void count_add(void *state, const struct value *value, const struct value *other)
{
	(void)other;
	*(uint64_t *)state += !text_is(value->cell, "NA") && !text_is(value->cell, "--");
}

static void count_merge(void *state, void *later)
{
	*(uint64_t *)state += *(const uint64_t *)later;
}

static void count_save(const void *state, struct cell_writer *writer)
{
	put_count(writer, *(const uint64_t *)state);
}

static void count_load(void *state, struct cell_reader *reader)
{
	*(uint64_t *)state = take_count(reader);
}

const struct part part_count = {sizeof(uint64_t), count_add, count_merge, count_save, count_load};

static void add_term(struct total *total, const struct number *term)
{
	sum_add(&total->sum, term);
	total->count++;
}

static void squares_add(void *state, const struct value *value, const struct value *other)
{
	(void)other;
	sum_add_product(&((struct total *)state)->sum, value->number, value->number);
}

int128 logarithm_of_tens(int exponent)
{
	const int128 of_ten =
		(int128)0x24d763776 << 64 | 0xaaa2b05ba95b58ae; /* with 32 more bits */

	return of_ten * exponent / ((int128)1 << 32);
}

/* Of a finite number above 0. */
static int128 logarithm_of(struct number x)
{
	return (int128)ldexpl(logl((long double)x.digits), LOGARITHM_BITS) +
	       logarithm_of_tens(x.exponent);
}

/* A negative value gives no term, so the count falls short of the group's. */
static void logarithms_add(void *state, const struct value *value, const struct value *other)
{
	struct number x = value->number,
		      term = {.digits = x.digits > 0 ? 1 : -1, .kind = NUMBER_INFINITE};

	(void)other;
	if (x.digits < 0)
		return;
	if (x.digits > 0 && x.kind == NUMBER_FINITE)
		term = number_integer(logarithm_of(x));
	add_term(state, &term);
}

static void reciprocals_add(void *state, const struct value *value, const struct value *other)
{
	struct number term = {.digits = 1, .kind = NUMBER_INFINITE};

	(void)other;
	if (value->number.digits < 0)
		return;
	if (value->number.digits > 0) {
		struct number digits = value->number; /* 1 / 9e999 would be out of range */

		digits.exponent = 0;
		term = number_divide(number_integer(1), digits);
		term.exponent -= value->number.exponent;
	}
	add_term(state, &term);
}

/* The product of two narrow numbers. It takes the scale of the sum if the first factor can. */
static inline bool product_add_quickly(struct sum *sum, int64_t a, int a_scale, int64_t b,
                                       int b_scale)
{
	return rescale(&a, a_scale + b_scale, sum->exponent + 2 * SCALE_BIAS) &&
	       sum_add_digits(sum, (int128)a * b);
}

static inline bool squares_add_quickly(void *state, int64_t digits, int scale)
{
	return product_add_quickly(&((struct total *)state)->sum, digits, scale, digits, scale);
}

static void squares_add_rows(const struct rows *rows)
{
	add_each(squares_add_quickly, squares_add, *rows);
}

static void total_merge(void *state, void *later)
{
	struct total *total = state;
	const struct total *rest = later;

	sum_merge(&total->sum, &rest->sum);
	total->count += rest->count;
}

static void total_save(const void *state, struct cell_writer *writer)
{
	const struct total *total = state;

	put_count(writer, total->count);
	put_sum(writer, &total->sum);
}

static void total_load(void *state, struct cell_reader *reader)
{
	struct total *total = state;

	total->count = take_count(reader);
	take_sum(reader, &total->sum);
}

static void total_release(void *state)
{
	struct total *total = state;

	if (total->sum.overflow)
		sum_free(&total->sum);
}

static void squares_scale(void *state, struct factors factors)
{
	sum_scale(&((struct total *)state)->sum, factors.value);
	sum_scale(&((struct total *)state)->sum, factors.value);
}

static void logarithms_scale(void *state, struct factors factors)
{
	struct total *total = state;

	sum_add_product(&total->sum, number_integer(logarithm_of(factors.value)),
	                number_integer(total->count));
}

/* The inverse of 60 does not end, so it gets more digits than the terms have. */
static void reciprocals_scale(void *state, struct factors factors)
{
	enum { PLACES = 36 };
	struct number digits = number_integer(factors.value.digits);
	struct number inverse = number_divide_to_places(number_integer(1), digits, PLACES);

	inverse.exponent -= factors.value.exponent;
	sum_scale(&((struct total *)state)->sum, inverse);
}

const struct part part_squares = {sizeof(struct total), squares_add,  total_merge,
                                  total_save,           total_load,   total_release,
                                  squares_add_rows,     squares_scale};
const struct part part_logarithms = {
	sizeof(struct total), logarithms_add,           total_merge, total_save, total_load,
	total_release,        .scale = logarithms_scale};
const struct part part_reciprocals = {
	sizeof(struct total), reciprocals_add,           total_merge, total_save, total_load,
	total_release,        .scale = reciprocals_scale};

static void weighted_add(void *state, const struct value *value, const struct value *other)
{
	struct weighted *weighted = state;

	if (other->missing)
		return;
	sum_add_product(&weighted->products.sum, value->number, other->number);
	add_term(&weighted->weights, &other->number);
}

static void weighted_merge(void *state, void *later)
{
	total_merge(&((struct weighted *)state)->products, &((struct weighted *)later)->products);
	total_merge(&((struct weighted *)state)->weights, &((struct weighted *)later)->weights);
}

static void weighted_save(const void *state, struct cell_writer *writer)
{
	total_save(&((const struct weighted *)state)->products, writer);
	total_save(&((const struct weighted *)state)->weights, writer);
}

static void weighted_load(void *state, struct cell_reader *reader)
{
	total_load(&((struct weighted *)state)->products, reader);
	total_load(&((struct weighted *)state)->weights, reader);
}

static void weighted_release(void *state)
{
	total_release(&((struct weighted *)state)->products);
	total_release(&((struct weighted *)state)->weights);
}

static void weighted_scale(void *state, struct factors factors)
{
	struct weighted *weighted = state;

	sum_scale(&weighted->products.sum, factors.value);
	sum_scale(&weighted->products.sum, factors.other);
	sum_scale(&weighted->weights.sum, factors.other);
}

const struct part part_weighted = {sizeof(struct weighted), weighted_add,  weighted_merge,
                                   weighted_save,           weighted_load, weighted_release,
                                   .scale = weighted_scale};

static void pairs_add(void *state, const struct value *y, const struct value *x)
{
	struct pairs *pairs = state;

	if (x->missing)
		return;
	pairs->count++;
	sum_add(&pairs->sums[PAIRS_X], &x->number);
	sum_add(&pairs->sums[PAIRS_Y], &y->number);
	sum_add_product(&pairs->sums[PAIRS_XX], x->number, x->number);
	sum_add_product(&pairs->sums[PAIRS_YY], y->number, y->number);
	sum_add_product(&pairs->sums[PAIRS_XY], x->number, y->number);
}

/* Adds the product of two narrow numbers. */
__attribute__((always_inline)) static inline void add_product(struct sum *sum, int64_t a,
                                                              int a_scale, int64_t b, int b_scale)
{
	if (__builtin_expect(!product_add_quickly(sum, a, a_scale, b, b_scale), 0))
		sum_add_product(sum, number_finite(a, a_scale - SCALE_BIAS),
		                number_finite(b, b_scale - SCALE_BIAS));
}

static void pairs_add_rows(const struct rows *rows)
{
	for (size_t i = 0; i < rows->count; i++) {
		struct pairs *pairs = (void *)(rows->states[i] + rows->offset);
		int64_t x = rows->others->digits[i], y = rows->values->digits[i];
		int x_scale = rows->others->scales[i], y_scale = rows->values->scales[i];

		prefetch_ahead(rows, i);
		if (x_scale == 0 || y_scale == 0) {
			struct value both[] = {values_at(rows->values, i),
			                       values_at(rows->others, i)};

			if (!both[0].missing)
				pairs_add(pairs, &both[0], &both[1]);
			continue;
		}
		pairs->count++;
		add_product(&pairs->sums[PAIRS_X], x, x_scale, 1, SCALE_BIAS);
		add_product(&pairs->sums[PAIRS_Y], y, y_scale, 1, SCALE_BIAS);
		add_product(&pairs->sums[PAIRS_XX], x, x_scale, x, x_scale);
		add_product(&pairs->sums[PAIRS_YY], y, y_scale, y, y_scale);
		add_product(&pairs->sums[PAIRS_XY], x, x_scale, y, y_scale);
	}
}

static void pairs_merge(void *state, void *later)
{
	struct pairs *pairs = state;
	const struct pairs *rest = later;

	pairs->count += rest->count;
	for (int i = 0; i < PAIRS_SUMS; i++)
		sum_merge(&pairs->sums[i], &rest->sums[i]);
}

static void pairs_save(const void *state, struct cell_writer *writer)
{
	const struct pairs *pairs = state;

	put_count(writer, pairs->count);
	for (int i = 0; i < PAIRS_SUMS; i++)
		put_sum(writer, &pairs->sums[i]);
}

static void pairs_load(void *state, struct cell_reader *reader)
{
	struct pairs *pairs = state;

	pairs->count = take_count(reader);
	for (int i = 0; i < PAIRS_SUMS; i++)
		take_sum(reader, &pairs->sums[i]);
}

static void pairs_release(void *state)
{
	for (int i = 0; i < PAIRS_SUMS; i++)
		sum_free(&((struct pairs *)state)->sums[i]);
}

static void pairs_scale(void *state, struct factors factors)
{
	struct sum *sums = ((struct pairs *)state)->sums;
	struct number x = factors.other, y = factors.value;

	sum_scale(&sums[PAIRS_X], x);
	sum_scale(&sums[PAIRS_Y], y);
	sum_scale(&sums[PAIRS_XX], number_multiply(x, x));
	sum_scale(&sums[PAIRS_YY], number_multiply(y, y));
	sum_scale(&sums[PAIRS_XY], number_multiply(x, y));
}

const struct part part_pairs = {sizeof(struct pairs), pairs_add,     pairs_merge,    pairs_save,
                                pairs_load,           pairs_release, pairs_add_rows, pairs_scale};
