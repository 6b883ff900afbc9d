#include "common/base/pattern.h"

#include "common/base/memory.h"
#include "test/unit/unit.h"

static void matches_by_characters(void **state)
{
	(void)state;
	static const struct {
		const char *expression, *subject;
		bool matches;
	} cases[] = {
		{"^µ?s$", "s", true},        {"^µ?s$", "µs", true},     {"^µ?s$", "ms", false},
		{"^µ*s$", "s", true},        {"^aé{0,2}$", "a", true},  {"^[µm]s$", "µs", true},
		{"^[^é]$", "è", true},       {"^[ÿ-ā]?x$", "x", true},  {"^\\x{3bc}?s$", "s", true},
		{"^\\x{3bc}s$", "μs", true}, {"(?i)^É$", "é", true},    {"^\\w+$", "größe", true},
		{"^.$", "é", true},          {"^µ?s.$", "s\xff", true}, {"^µ?s.$", "µs\xff", true},
		{"^\\xb5s$", "\xb5s", true}, {"^\xb5?s$", "s", true},   {"^\xb5s$", "\xb5s", true},
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct pattern *pattern = pattern_compile("-m", cases[i].expression);

		if (pattern_matches(pattern, text_of(cases[i].subject)) != cases[i].matches)
			fail_msg("%s on %s", cases[i].expression, cases[i].subject);
		pattern_free(pattern);
	}
}

static void finds_line_after_line(void **state)
{
	(void)state;
	struct text block = text_of("x a=1\nb=2\r\n\xff\nç=3s\n");
	struct pattern *pattern = pattern_compile_lines("-e", "^(\\w)=(?<value>\\d)(s)?$");

	assert_int_equal(pattern_capture_count(pattern), 3);
	pattern_start(pattern, block);
	assert_true(pattern_find(pattern, 0));
	assert_ptr_equal(pattern_capture(pattern, 0).data, block.data + 6);
	assert_text(pattern_group(pattern, 0), "2");
	assert_null(pattern_capture(pattern, 3).data);
	assert_true(pattern_find(pattern, 7));
	assert_text(pattern_capture(pattern, 1), "ç");
	assert_text(pattern_capture(pattern, 3), "s");
	assert_false(pattern_find(pattern, 14));
	assert_false(pattern_find(pattern, block.size + 1));
	pattern_free(pattern);
}

static void replaces(void **state)
{
	(void)state;
	static const struct {
		const char *expression, *subject, *replacement;
		size_t most;
		const char *result;
	} cases[] = {
		{"a", "banana", "o", 1, "bonana"},
		{"a", "banana", "", SIZE_MAX, "bnn"},
		{"a", "aab", "x", SIZE_MAX, "xxb"},
		{"^a", "aaa", "b", SIZE_MAX, "baa"},
		{"z", "abc", "y", SIZE_MAX, "abc"},
		{"x*", "aé", "-", SIZE_MAX, "-a-é-"},
		{"(\\d+)(?<unit>k)?", "32k 7", "${unit}$$${1}0$0", SIZE_MAX, "k$32032k $707"},
		{"µ(.)", "\xffµ\xfe", "u$1", 1, "\xffu\xfe"},
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct pattern *pattern = pattern_compile("sub", cases[i].expression);
		struct buffer result = {0};

		pattern_replace(pattern, text_of(cases[i].subject), text_of(cases[i].replacement),
		                cases[i].most, &result);
		assert_text(buffer_text(&result), cases[i].result);
		buffer_free(&result);
		pattern_free(pattern);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(matches_by_characters),
		cmocka_unit_test(finds_line_after_line),
		cmocka_unit_test(replaces),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
