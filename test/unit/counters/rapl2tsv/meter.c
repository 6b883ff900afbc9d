#include "filters/counters/rapl2tsv/meter.h"

#include <errno.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#include "common/base/memory.h"

static void judges_intervals_at_each_boundary(void **state)
{
	static const struct {
		uint64_t range;
		struct reading before, after;
		uint64_t nanoseconds;
		struct interval expected;
	} cases[] = {
		{1000, {0, 10}, {0, 10}, 1, {VERDICT_SOUND, 0}},
		{1000, {0, 10}, {0, 30}, 1000, {VERDICT_SOUND, 20}},
		{1000, {0, 10}, {0, 30}, 1001, {VERDICT_TOO_LONG}},
		{1000, {0, 990}, {0, 5}, 15, {VERDICT_SOUND, 15}},
		{1000, {0, 990}, {0, 5}, 14, {VERDICT_IMPLAUSIBLE, 15}},
		{1000, {0, 1000}, {0, 0}, 1, {VERDICT_SOUND, 0}},
		{1000, {0, 1001}, {0, 5}, 1, {VERDICT_PAST_RANGE}},
		{0, {0, 10}, {0, 9}, 1, {VERDICT_DROPPED}},
		{0, {0, 10}, {0, 11}, UINT64_MAX, {VERDICT_SOUND, 1}},
		{1000, {EIO}, {0, 30}, 1, {VERDICT_UNREAD}},
		{1000, {0, 10}, {EIO}, 1, {VERDICT_UNREAD}},
		{0, {0, 10, 1}, {0, 30, 2}, 1, {VERDICT_RESTARTED}},
	};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct interval interval = meter_interval(cases[i].range, cases[i].before,
		                                          cases[i].after, cases[i].nanoseconds);

		assert_int_equal(interval.verdict, cases[i].expected.verdict);
		assert_int_equal(interval.microjoules, cases[i].expected.microjoules);
	}
}

static void refuses_a_second_route_to_a_meter(void **state)
{
	struct meters meters = {0};

	(void)state;
	assert_non_null(meters_add(&meters, "pkg", (struct place){0, 0}, "a", "b"));
	assert_non_null(meters_add(&meters, "pkg", (struct place){0, 1}, "a", "b"));
	assert_non_null(meters_add(&meters, "ram", (struct place){0, 1}, "a", "b"));
	assert_null(meters_add(&meters, "pkg", (struct place){0, 1}, "c", "d"));
	assert_null(meters_add(&meters, "pkg", (struct place){0, NOWHERE}, "c", "d"));
	meters_free(&meters);
}

int main(void)
{
	const struct CMUnitTest tests[] = {cmocka_unit_test(judges_intervals_at_each_boundary),
	                                   cmocka_unit_test(refuses_a_second_route_to_a_meter)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
