/*
 * Conversions to and from binary floating point, against the compiler's reading of the same digits.
 */
#include <math.h>

#include "common/number/format.h"
#include "common/number/parse.h"
#include "test/unit/unit.h"

static struct number number_of(const char *text)
{
	struct number number;

	assert_true(parse_number(text_of(text), '.', &number));
	return number;
}

static void assert_written(struct number number, const char *expected, bool rounded)
{
	char out[FORMAT_SIZE];

	assert_text(text_between(out, format_number(out, number)), expected);
	assert_int_equal(number.rounded, rounded);
}

static void gives_the_nearest_double(void **state)
{
	(void)state;
	assert_true(number_to_double(number_of("-0.3")) == -0.3);
	assert_true(number_to_double(number_of("9007199254740993e1")) == 9007199254740993e1);
	assert_true(number_to_double(number_of("1e23")) == 1e23);
	assert_true(number_to_double(number_of("4.9e-324")) == 4.9e-324);
	assert_true(number_to_double(number_of("-1e999")) == -HUGE_VAL);
	assert_true(isnan(number_to_double(number_of(""))));
	assert_written(number_from_double(-0.1 - 0.2), "-0.30000000000000004", false);
	assert_written(number_from_double(-HUGE_VAL), "-inf", false);
}

static void long_doubles_hold_the_whole_range(void **state)
{
	(void)state;
	assert_true(number_to_real(number_of("-0.1")) == -0.1L);
	assert_true(number_to_real(number_of("18446744073709551615")) == 18446744073709551615.0L);
	assert_true(fabsl(number_to_real(number_of("7e999")) / 7e999L - 1) < 1e-18L);
	assert_true(fabsl(number_to_real(number_of("7e-999")) / 7e-999L - 1) < 1e-18L);
	assert_true(number_to_real(number_of("-inf")) == -HUGE_VALL);
}

static void comes_back_with_the_digits_asked_for(void **state)
{
	(void)state;
	assert_written(number_from_real(-2.0L / 3, 5), "-0.66667", false);
	assert_written(number_from_real(999.96L, 4), "1000", false);
	assert_written(number_from_real(123456.0L, 2), "120000", false);
	assert_written(number_from_real(1.25e-999L, 15), "1.25e-999", false);
	assert_written(number_from_real(0.99999999999999999e-999L, 15), "1e-999", false);
	assert_written(number_from_real(0, 15), "0", false);
	assert_written(number_from_real(HUGE_VALL, 15), "inf", false);
}

static void marks_what_leaves_the_range(void **state)
{
	(void)state;
	assert_written(number_from_real(9.9999e999L, 3), "inf", true);
	assert_written(number_from_real(-1e4000L, 15), "-inf", true);
	assert_written(number_from_real(1e-1001L, 15), "0", true);
	assert_written(number_from_real(1e-4000L, 15), "0", true);
}

static void tells_a_long_exponent_from_text(void **state)
{
	(void)state;
	assert_true(parse_is_out_of_range(text_of("1e1000")));
	assert_true(parse_is_out_of_range(text_of("-0.1e-999")));
	assert_true(parse_is_out_of_range(text_of("1e99999999999999999999999")));
	assert_false(parse_is_out_of_range(text_of("9e999")));
	assert_false(parse_is_out_of_range(text_of("1e1000x")));
	assert_false(parse_is_out_of_range(text_of("1e")));
}

int main(void)
{
	const struct CMUnitTest tests[] = {cmocka_unit_test(gives_the_nearest_double),
	                                   cmocka_unit_test(long_doubles_hold_the_whole_range),
	                                   cmocka_unit_test(comes_back_with_the_digits_asked_for),
	                                   cmocka_unit_test(marks_what_leaves_the_range),
	                                   cmocka_unit_test(tells_a_long_exponent_from_text)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
