#include "common/number/size_duration.h"

#include "common/base/memory.h"
#include "common/number/format.h"
#include "test/unit/unit.h"

struct example {
	const char *text, *expected; /* NULL if it is refused */
};

static void check(struct example example, bool parsed, const struct number *number)
{
	char out[FORMAT_SIZE];

	if (parsed != (example.expected != NULL))
		fail_msg("'%s' was %s", example.text, parsed ? "read" : "refused");
	else if (parsed)
		assert_text(text_between(out, format_number(out, *number)), example.expected);
}

static void reads_sizes(void **state)
{
	static const struct example sizes[] = {{"512", "512"},
	                                       {"64B", "64"},
	                                       {"32kB", "32768"},
	                                       {" 32 KB ", "32768"},
	                                       {"1.5MiB", "1572864"},
	                                       {"4g", "4294967296"},
	                                       {"1Ti", "1099511627776"},
	                                       {"1P", "1125899906842624"},
	                                       {"1E", "1152921504606846976"},
	                                       {"1e3", "1000"},
	                                       {"1e3k", "1024000"},
	                                       {"0.1k", "102.4"},
	                                       {"", ""},
	                                       {"NA", ""},
	                                       {"B"},
	                                       {"kB"},
	                                       {"1iB"},
	                                       {"1kkB"},
	                                       {"1Mk"},
	                                       {"1kB/s"},
	                                       {"1,5M"},
	                                       {"NAk"},
	                                       {"infk"},
	                                       {"2GHz"}};
	struct number bytes;

	(void)state;
	for (size_t i = 0; i < COUNT_OF(sizes); i++)
		check(sizes[i], size_parse(text_of(sizes[i].text), 1024, &bytes), &bytes);
	check((struct example){"2MB", "2000000"}, size_parse(text_of("2MB"), 1000, &bytes), &bytes);
	check((struct example){"2MiB", "2097152"}, size_parse(text_of("2MiB"), 1000, &bytes),
	      &bytes);
}

static void reads_durations(void **state)
{
	static const struct example durations[] = {{"1-02:03:04", "93784"},
	                                           {"1-02:03", "93780"},
	                                           {"1-02", "93600"},
	                                           {"2-00:00:00.5", "172800.5"},
	                                           {"100:00:01", "360001"},
	                                           {"90:30", "5430"},
	                                           {" 12:34.567 ", "754.567"},
	                                           {"75", "75"},
	                                           {"-1e3", "-1000"},
	                                           {"0m1.250s", "1.25"},
	                                           {"1d 2h 3min 4s", "93784"},
	                                           {"250 ms", "0.25"},
	                                           {"1\u00b5s2ns3ps", "0.000001002003"},
	                                           {"3us", "0.000003"},
	                                           {"", ""},
	                                           {"1:60"},
	                                           {"1:60:00"},
	                                           {"1:2:3:4"},
	                                           {"1.5:00"},
	                                           {"1.0:00"},
	                                           {"1:"},
	                                           {":1"},
	                                           {"1-"},
	                                           {"1-2.5"},
	                                           {"2026-03-01"},
	                                           {"1s2m"},
	                                           {"1s1s"},
	                                           {"1m30"},
	                                           {"10M"},
	                                           {"s"},
	                                           {"1.s"},
	                                           {"UNLIMITED"}};
	struct number seconds;

	(void)state;
	for (size_t i = 0; i < COUNT_OF(durations); i++)
		check(durations[i], duration_parse(text_of(durations[i].text), &seconds), &seconds);
}

int main(void)
{
	const struct CMUnitTest tests[] = {cmocka_unit_test(reads_sizes),
	                                   cmocka_unit_test(reads_durations)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
