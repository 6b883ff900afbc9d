#include "common/number/unit.h"

#include "common/base/memory.h"
#include "common/number/format.h"
#include "test/unit/unit.h"

static const struct unit *unit(const char *name)
{
	return unit_of(text_of(name));
}

static void assert_number(struct number number, const char *expected)
{
	char digits[FORMAT_SIZE];

	assert_text(text_between(digits, format_number(digits, number)), expected);
}

static void each_spelling_has_its_base_and_size(void **state)
{
	static const struct {
		const char *spellings, *size, *base;
		enum direction direction;
	} units[] = {
		{"s|sec|secs|Second|seconds|[s]", "1", "s", LESS_IS_BETTER},
		{"ms|msec|msecond|milliseconds", "0.001", "s", LESS_IS_BETTER},
		{"us|usec|usecond|\u00b5s|\u03bcs", "0.000001", "s", LESS_IS_BETTER},
		{"ns|nsec|nsecond", "0.000000001", "s", LESS_IS_BETTER},
		{"days|d", "86400", "s", LESS_IS_BETTER},
		{"kB|KB|Kbyte|kBytes", "1000", "B", LESS_IS_BETTER},
		{"MiB|MiBytes", "1048576", "B", LESS_IS_BETTER},
		{"Byte/Second|(Byte/Second)|bytes_per_second", "1", "B/s", MORE_IS_BETTER},
		{"GBytes / Sec|Gbyte/s|byte/ns|MB/ms", "1000000000", "B/s", MORE_IS_BETTER},
		{"Gbit/s", "125000000", "B/s", MORE_IS_BETTER},
		{"MFLOP/s|Mflop/s|MFLOPS", "1000000", "flop/s", MORE_IS_BETTER},
		{"MHz|Mhz|cycle/usecond", "1000000", "Hz", MORE_IS_BETTER},
		{"M/sec|1/us", "1000000", "1/s", MORE_IS_BETTER},
		{"sector/ns", "1000000000", "sector/s", MORE_IS_BETTER},
		{"ns/day", "0.000000001", "s/day", MORE_IS_BETTER},
		{"kWh", "3600000", "J", LESS_IS_BETTER},
		{"mJ|millijoules", "0.001", "J", LESS_IS_BETTER},
		{"mW", "0.001", "W", NO_DIRECTION},
		{"MW", "1000000", "W", NO_DIRECTION},
		{"Kbyte/block", "1000", "B/block", NO_DIRECTION},
		{"misses", "1", "misses", NO_DIRECTION},
	};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(units); i++) {
		const struct unit *first = NULL;

		for (struct text rest = text_of(units[i].spellings); rest.size > 0;) {
			const struct unit *it = unit_of(text_cut(&rest, '|'));

			assert_text(it->base->name, units[i].base);
			assert_number(unit_to_base(number_integer(1), it), units[i].size);
			assert_int_equal(it->direction, units[i].direction);
			assert_true(unit_agrees(first, it));
			first = it;
		}
	}
}

static void what_only_looks_alike_is_of_another_kind(void **state)
{
	static const char *const pairs[][2] = {
		{"s", "S"}, {"MB", "Mb"}, {"min", "m"}, {"ns/day", "hour/ns"},
		{"J", "W"}, {"B", "B/s"}, {"s", "s^2"}, {"hits", "misses"}};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(pairs); i++)
		assert_false(unit_fits(unit(pairs[i][0]), unit(pairs[i][1])));
}

static void scales_that_meet_become_the_base(void **state)
{
	struct unit_mix mix = {0};

	(void)state;
	assert_true(unit_mix_add(&mix, unit("ms")) && unit_mix_add(&mix, unit(" ")) &&
	            unit_mix_add(&mix, unit("msec")));
	assert_true(mix.unit == unit("ms") && !mix.is_mixed);
	assert_false(unit_mix_add(&mix, unit("J")));
	assert_true(unit_mix_add(&mix, unit("us")));
	assert_true(mix.unit == unit("s") && mix.is_mixed);
	assert_number(unit_convert(number_integer(3), unit("MB"), unit("KiB")), "2929.6875");
	assert_number(unit_convert(number_integer(90), unit("s"), unit("min")), "1.5");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_spelling_has_its_base_and_size),
		cmocka_unit_test(what_only_looks_alike_is_of_another_kind),
		cmocka_unit_test(scales_that_meet_become_the_base)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
