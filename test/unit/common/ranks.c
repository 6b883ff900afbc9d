#include "common/extract/rank_streams.h"
#include "test/unit/unit.h"

/* Each line as RANK/NUMBER=TEXT; a $ marks one that is unterminated. */
static void assert_streams(const char *log, const char *expected)
{
	struct input whole;
	struct rank_streams streams = {.whole = &whole};
	struct buffer seen = {0};

	input_open_memory(&whole, "log", text_of(log));
	for (struct input *input; (input = rank_streams_next(&streams));)
		for (struct text line; rank_streams_line(&streams, &line);)
			buffer_printf(&seen, "%.*s/%zu=%.*s%s|", (int)streams.rank.size,
			              streams.rank.data, input->line, (int)line.size, line.data,
			              input->unterminated ? "$" : "");
	assert_null(whole.failure);
	assert_text(buffer_text(&seen), expected);
	buffer_free(&seen);
	input_close(&whole);
}

static void labels_come_off(void **state)
{
	(void)state;
	assert_streams("10: a\nstart\n 9:  b\n009: c\r\n10:\n[9] d\n10: e",
	               "/2=start|9/3= b|9/4=c|9/6=d|10/1=a|10/5=|10/7=e$|");
}

static void lookalikes_stay(void **state)
{
	(void)state;
	assert_streams("12:30:01 up\n1.5: x\n: x\n[1,2] x\n20240101: x\n[1]x\n",
	               "/1=12:30:01 up|/2=1.5: x|/3=: x|/4=[1,2] x|/5=20240101: x|/6=[1]x|");
}

static void tags_come_off(void **state)
{
	(void)state;
	assert_streams("[1,1]<stdout>:a\n[1,0]<stderr>: b [2]\n", "0/2= b [2]|1/1=a|");
	assert_streams("[prterun-n-7@1,1]<stdout>: a\n[1,0][n:77]<stderr>:  b\n", "0/2= b|1/1=a|");
}

static void pieces_are_joined(void **state)
{
	(void)state;
	assert_streams("[1,0]<stdout>:12[1,1]<stdout>:5[1,0]<stderr>:oops\n[1,0]<stdout>:34\n",
	               "0/1=oops|0/2=1234|1/2=5$|");
}

static void a_fault_outranks_a_cut(void **state)
{
	(void)state;
	struct input whole;
	struct rank_streams streams = {.whole = &whole};
	size_t lines = 0;

	input_open_memory(&whole, "log", text_of("3: late\n2: bad\n1: fine\n0: cut\n"));
	for (struct input *input; (input = rank_streams_next(&streams));)
		for (struct text line; rank_streams_line(&streams, &line); lines++)
			if (text_is(line, "cut"))
				input_fail_cut(input, "cut");
			else if (text_is(line, "bad"))
				input_fail(input, "bad");
	assert_int_equal(lines, 3);
	assert_string_equal(whole.failure, "log:2: bad");
	assert_false(whole.cut);
	input_close(&whole);
}

static void a_hole_fails_only_the_ranks_that_are_in_a_report(void **state)
{
	static const char log[] = "0: begin\n0: end\n1: begin\n\0\0\n0: more\n1: end\n";
	struct input whole;
	struct rank_streams streams = {.whole = &whole};

	(void)state;
	input_open_memory(&whole, "log", (struct text){log, sizeof log - 1});
	whole.is_job_log = true;
	for (struct input *input; (input = rank_streams_next(&streams));)
		for (struct text line; rank_streams_line(&streams, &line);)
			input->in_report = text_is(line, "begin");
	assert_true(text_starts(text_of(whole.failure), "log:6: NUL"));
	input_close(&whole);
}

/* Each line holds its own number. Looking far ahead must not disturb the numbers. */
static void long_logs_pass_through_the_spool(void **state)
{
	(void)state;
	enum { LINES = 90000, RANKS = 3 };
	struct input whole;
	struct rank_streams streams = {.whole = &whole};
	struct buffer log = {0};
	size_t lines = 0;

	for (int i = 1; i <= LINES; i++)
		buffer_printf(&log, "%d: %-100d\n", i % RANKS, i);
	input_open_memory(&whole, "log", buffer_text(&log));
	for (struct input *input; (input = rank_streams_next(&streams));) {
		struct text line;
		uint64_t number;

		for (size_t ahead = 0; ahead < 2000000 && input_peek_line(input, &ahead, &line);)
			continue;
		for (; rank_streams_line(&streams, &line); lines++) {
			assert_true(text_to_unsigned(text_trim(line), &number));
			assert_int_equal(number, input->line);
			assert_int_equal(streams.rank.data[0] - '0', number % RANKS);
		}
	}
	assert_int_equal(lines, LINES);
	input_close(&whole);
	buffer_free(&log);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(labels_come_off),
		cmocka_unit_test(lookalikes_stay),
		cmocka_unit_test(tags_come_off),
		cmocka_unit_test(pieces_are_joined),
		cmocka_unit_test(a_fault_outranks_a_cut),
		cmocka_unit_test(a_hole_fails_only_the_ranks_that_are_in_a_report),
		cmocka_unit_test(long_logs_pass_through_the_spool),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
