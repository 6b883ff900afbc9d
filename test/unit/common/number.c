/* Edges and special values. test/property/numbers.py checks the arithmetic at large. */
#include "common/number/number.h"

#include <math.h>

#include "common/base/memory.h"
#include "common/number/format.h"
#include "common/number/parse.h"
#include "common/number/statistics.h"
#include "test/unit/unit.h"

#define NINES "99999999999999999999999999999999999999" /* NUMBER_DIGITS of them */

static struct number read_number(const char *text)
{
	struct number number;

	assert_true(parse_number(text_of(text), '.', &number));
	return number;
}

/* `expected` ends in " ~" if the number must be marked as rounded. */
static void assert_number(struct number number, const char *expected)
{
	char text[FORMAT_SIZE];

	stpcpy(format_number(text, number), number.rounded ? " ~" : "");
	assert_string_equal(text, expected);
}

static void spellings_are_read_or_refused(void **state)
{
	static const char *const good[][2] = {
		{" 010\t", "10"},
		{"+.50", "0.5"},
		{"5.", "5"},
		{"-0.0", "0"},
		{"1E+3", "1000"},
		{"", ""},
		{"NA", ""},
		{"--", ""},
		{"-Infinity", "-inf"},
		{"INF", "inf"},
		{"-nan", "nan"},
		{"1e37", "10000000000000000000000000000000000000"},
		{"1e38", "1e+38"},
		{"1e-38", "0.00000000000000000000000000000000000001"},
		{"9.9e-39", "9.9e-39"},
		{"9e999", "9e+999"},
		{"1e-999", "1e-999"},
		{"0e5000", "0"},
		{NINES "5", "1e+39 ~"},
		{NINES ".000", NINES},
	};
	static const char *const bad[] = {
		".",     "-",    "e5",  "1e",       "1e+",    "1 2",      "1,5",
		"1.2.3", "0x10", "--1", "infinite", "1e1000", "0.1e-999", "1e99999999999999999999"};
	struct number number;

	(void)state;
	for (size_t i = 0; i < COUNT_OF(good); i++)
		assert_number(read_number(good[i][0]), good[i][1]);
	for (size_t i = 0; i < COUNT_OF(bad); i++) {
		assert_false(parse_number(text_of(bad[i]), '.', &number));
		assert_int_equal(number.kind, NUMBER_MISSING);
	}
	assert_true(parse_number(text_of("1,5"), ',', &number));
	assert_number(number, "1.5");
	assert_false(parse_number(text_of("1.5"), ',', &number));
}

static void the_fast_path_stops_at_the_end_of_its_text(void **state)
{
	struct number fast = {0}, slow = {0};

	(void)state;
	for (size_t point = 1; point <= 32; point++) {
		char padded[128] = "9876543219876543219876543219876543219876";

		padded[point] = '.';
		for (size_t size = 1; size <= 32; size++) {
			assert_true(parse_plain((struct text){padded, size}, &fast));
			assert_true(parse_number((struct text){padded, size}, '.', &slow));
			assert_int_equal(number_compare(fast, slow), 0);
		}
	}
}

static void digits_are_counted_at_every_power_of_ten(void **state)
{
	char text[FORMAT_SIZE];

	(void)state;
	for (int exponent = 0; exponent <= NUMBER_DIGITS; exponent++) {
		assert_int_equal(digit_count(power_of_ten(exponent) - 1), exponent);
		assert_int_equal(digit_count(power_of_ten(exponent)), exponent + 1);
	}
	assert_text(text_between(text, format_unsigned(text, 0)), "0");
	assert_text(text_between(text, format_unsigned(text, UINT64_MAX)), "18446744073709551615");
	assert_text(text_between(text, format_integer(text, INT64_MIN)), "-9223372036854775808");
}

static void arithmetic_holds_at_its_edges(void **state)
{
	static const struct {
		struct number (*operation)(struct number a, struct number b);
		const char *a, *b, *result;
	} cases[] = {
		{number_add, "0.1", "0.2", "0.3"},
		{number_add, NINES, "1", "1e+38"},
		{number_add, NINES, "2", "1e+38 ~"},
		{number_add, NINES "1", "0", "9.9999999999999999999999999999999999999e+38 ~"},
		{number_add, "9e999", "9e999", "inf ~"},
		{number_add, "NA", "1", ""},
		{number_add, "nan", "1", ""},
		{number_add, "inf", "inf", "inf"},
		{number_subtract, "inf", "inf", ""},
		{number_subtract, "1", "inf", "-inf"},
		{number_multiply, "0", "inf", ""},
		{number_multiply, "-2", "inf", "-inf"},
		{number_multiply, "1e-999", "0.1", "0 ~"},
		{number_divide, "1", "0", ""},
		{number_divide, "inf", "inf", ""},
		{number_divide, "inf", "-2", "-inf"},
		{number_divide, "1", "inf", "0"},
		{number_divide, "-2", "3", "-0.66666666666666667"},
		{number_divide, "1", "1073741824", "0.000000000931322574615478515625"},
		{number_divide, "2e20", "3", "66666666666666666667"},
		{number_divide, NINES, "10000000000000000000000000000000000000",
	         "9.9999999999999999999999999999999999999"},
		{number_divide, NINES, "33333333333333333333333333333333333333", "3"},
	};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_number(cases[i].operation(read_number(cases[i].a), read_number(cases[i].b)),
		              cases[i].result);
}

static void numbers_are_ordered_from_infinity_to_infinity(void **state)
{
	static const char *const rising[] = {"-inf",
	                                     "-9e999",
	                                     "-1",
	                                     "-1e-999",
	                                     "0",
	                                     "1e-999",
	                                     "9007199254740992",
	                                     "9007199254740993",
	                                     NINES,
	                                     "1e38",
	                                     "inf"};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(rising); i++)
		for (size_t j = 0; j < COUNT_OF(rising); j++) {
			int order = number_compare(read_number(rising[i]), read_number(rising[j]));

			assert_int_equal(order < 0, i < j);
			assert_int_equal(order > 0, i > j);
		}
}

static void special_doubles_keep_their_meaning(void **state)
{
	char text[FORMAT_SIZE];

	(void)state;
	assert_text(text_between(text, format_double(text, -HUGE_VAL)), "-inf");
	assert_text(text_between(text, format_double(text, (double)NAN)), "nan");
	assert_true(isnan(number_to_double(read_number("NA"))));
	assert_true(number_to_double(read_number("-inf")) == -HUGE_VAL);
	assert_true(number_to_double(read_number("1e999")) == HUGE_VAL);
}

static void sums_keep_infinities_and_marks(void **state)
{
	static const char *const cases[][4] = {
		{"1e999", "1e-999", "-1e999", "1e-999"},
		{"1", "inf", "inf", "inf"},
		{"inf", "1", "-inf", ""},
		{"1", NINES "1", "-" NINES "0", "1 ~"},
	};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct sum sum = {0};

		for (size_t j = 0; j < 3; j++) {
			struct number term = read_number(cases[i][j]);

			sum_add(&sum, &term);
		}
		assert_number(sum_total(&sum), cases[i][3]);
		sum_free(&sum);
	}
}

static void a_variance_needs_two_finite_values(void **state)
{
	struct sum three = {.digits = 3}, nine = {.digits = 9},
		   infinite = {.flags = SUM_PLUS_INFINITY};

	(void)state;
	assert_number(statistics_variance(1, &three, &nine), "");
	assert_number(statistics_variance(2, &three, &nine), "4.5"); /* of 0 and 3 */
	assert_number(statistics_variance(2, &infinite, &infinite), "");
}

/* The column for 0.975 that statistics handbooks print, and the two closed forms. */
static void students_t_is_that_of_the_tables(void **state)
{
	static const double table[][2] = {{1, 12.706}, {2, 4.303},   {3, 3.182},       {4, 2.776},
	                                  {5, 2.571},  {10, 2.228},  {20, 2.086},      {30, 2.042},
	                                  {60, 2.000}, {100, 1.984}, {HUGE_VAL, 1.960}};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(table); i++)
		assert_true(fabs(statistics_t95(table[i][0]) - table[i][1]) <= 0.0005);
	assert_true(fabs(statistics_t95(1) - tan(0.475 * M_PI)) < 1e-12);
	assert_true(fabs(statistics_t95(2) - 0.95 * sqrt(2 / (1 - 0.95 * 0.95))) < 1e-12);
	assert_true(isnan(statistics_t95(0)));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(spellings_are_read_or_refused),
		cmocka_unit_test(the_fast_path_stops_at_the_end_of_its_text),
		cmocka_unit_test(digits_are_counted_at_every_power_of_ten),
		cmocka_unit_test(arithmetic_holds_at_its_edges),
		cmocka_unit_test(numbers_are_ordered_from_infinity_to_infinity),
		cmocka_unit_test(special_doubles_keep_their_meaning),
		cmocka_unit_test(sums_keep_infinities_and_marks),
		cmocka_unit_test(a_variance_needs_two_finite_values),
		cmocka_unit_test(students_t_is_that_of_the_tables),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
