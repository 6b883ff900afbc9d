#include "common/number/quantile.h"

#include <math.h>

#include "common/base/memory.h"
#include "test/unit/unit.h"

/* It has no factor in common with STRIDE, so the multiples of that are every rank once. */
enum { COUNT = 1000, STRIDE = 387 };

static void doubles_of_either_sign_are_found_by_rank(void **state)
{
	double values[COUNT];

	(void)state;
	for (size_t rank = 0; rank < COUNT; rank += 37) {
		for (int i = 0; i < COUNT; i++)
			values[i] = (i * STRIDE % COUNT - 700) / 8.0;
		assert_true(quantile_at_rank_double(values, COUNT, rank) ==
		            ((int)rank - 700) / 8.0);
		assert_true(quantile_median_double(values, COUNT) == (499.5 - 700) / 8);
	}
	assert_true(quantile_median_double((double[]){HUGE_VAL, -1, -HUGE_VAL}, 3) == -1);
	assert_true(quantile_median_double((double[]){0x1.8p1023, 0x1p1023}, 2) == 0x1.4p1023);
}

static void integers_and_numbers_interpolate_exactly(void **state)
{
	static const int percents[] = {50, 95, 5, 100, 0, 50};
	int64_t integers[COUNT];
	struct number numbers[COUNT];
	size_t split = 0;

	(void)state;
	for (int i = 0; i < COUNT; i++)
		numbers[i] = number_finite(integers[i] = i * STRIDE % COUNT, -1);
	assert_int_equal(number_compare(quantile_median(numbers, COUNT), number_finite(4995, -2)),
	                 0);
	assert_int_equal(number_compare(quantile_at_rank(numbers, COUNT, 7), number_finite(7, -1)),
	                 0);
	quantile_sort(numbers, COUNT);
	for (size_t i = 0; i < COUNT_OF(percents); i++) {
		struct number share = number_finite(percents[i], -2);
		struct number right = number_finite(percents[i] * (int128)(COUNT - 1), -3);
		struct number found = quantile_of_integers(integers, COUNT, -1, share, &split);

		assert_int_equal(number_compare(found, right), 0);
		assert_int_equal(number_compare(quantile_of_sorted(numbers, COUNT, share), right),
		                 0);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(doubles_of_either_sign_are_found_by_rank),
		cmocka_unit_test(integers_and_numbers_interpolate_exactly),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
