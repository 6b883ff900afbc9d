#include "common/number/date.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#include "common/base/memory.h"

static void reads_each_spelling(void **state)
{
	/* 2024-02-29 is 19782 days after 1970-01-01. */
	const double day = 19782 * 86400.0;
	const struct {
		const char *text;
		double seconds;
	} dates[] = {
		{"1970-01-01", 0},
		{"1969-12-31 23:59", -60},
		{"2024-03", day + 86400},
		{"2024/2/29", day},
		{"2024-02-29 1:02", day + 3720},
		{"2024-02-29T00:00:01.5Z", day + 1.5},
		{"2024-02-29 00:00:00 UTC", day},
		{"2024-02-29T00:00:00,25+00:00", day + 0.25},
		{"2024-02-29T05:30+05:30", day},
		{"2024-02-29 00:00:00 -0600", day + 6 * 3600},
		{"2024-02-29T01:00:00+01", day},
		{"2024.02.29", day},
		{"20240229-0200", day + 7200},
		{"20240229020001", day + 7201},
		{"2024-02-29_02-00", day + 7200},
		{"29-Feb-2024", day},
		{"February 29, 2024 12:30 AM", day + 1800},
		{"Thu Feb 29 01:00:00 CET 2024", day},
		{"Thu Feb 29 01:00:00 2024 +0100", day},
		{"Thu, 29 Feb 2024 1:00 pm GMT", day + 13 * 3600},
	};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(dates); i++) {
		struct number seconds;

		if (!date_read(text_of(dates[i].text), DATE_PLAIN, &seconds) ||
		    number_to_double(seconds) != dates[i].seconds)
			fail_msg("%s", dates[i].text);
	}
}

static void refuses_what_is_no_date_or_could_be_two(void **state)
{
	static const char *const texts[] = {
		"",           "2024",       "01/02/2024",       "2023-02-29",
		"2024-13-01", "2024-00-10", "2024-01-00",       "2024-01/02",
		"1024-02",    "2048-4",     "2024-01-02 24:00", "2024-01-02 13:00 PM",
		"2024-01-02x"};
	struct number seconds;

	(void)state;
	for (size_t i = 0; i < COUNT_OF(texts); i++)
		if (date_read(text_of(texts[i]), DATE_PLAIN, &seconds))
			fail_msg("%s", texts[i]);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(reads_each_spelling),
		cmocka_unit_test(refuses_what_is_no_date_or_could_be_two)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
