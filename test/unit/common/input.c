#include "common/io/input.h"

#include "test/unit/unit.h"

static void assert_next_line(struct input *input, const char *expected)
{
	struct text line;

	assert_true(input_line(input, &line));
	assert_text(line, expected);
}

static void lines_come_without_their_ends_or_a_byte_order_mark(void **state)
{
	struct input input;
	struct text line;

	(void)state;
	input_open_memory(&input, "memory", text_of("\xef\xbb\xbfone\r\n\ntwo\rthree\nfour"));
	assert_next_line(&input, "one");
	assert_next_line(&input, "");
	assert_next_line(&input, "two\rthree");
	assert_false(input.unterminated);
	assert_next_line(&input, "four");
	assert_true(input.unterminated);
	assert_false(input_line(&input, &line));
	assert_int_equal(input.line, 4);
	assert_null(input.failure);
	input_close(&input);
}

static void lines_of_every_length_cross_the_buffer_whole(void **state)
{
	struct buffer bytes = {0};
	struct input input;
	struct text line;
	size_t count = 0;

	(void)state;
	for (size_t size = 0; size < 1500; size++)
		buffer_printf(&bytes, "%0*zu\n", (int)size + 4, size);
	input_open_memory(&input, "memory", buffer_text(&bytes));
	for (uint64_t value = 0; input_line(&input, &line); count++) {
		assert_int_equal(line.size, count + 4);
		assert_true(text_to_unsigned(line, &value) && value == count);
	}
	assert_int_equal(count, 1500);
	input_close(&input);
	buffer_free(&bytes);
}

static void peeking_takes_nothing(void **state)
{
	struct input input;
	struct text line;
	size_t ahead = 0;

	(void)state;
	input_open_memory(&input, "memory", text_of("a\nbc\nd\n"));
	assert_next_line(&input, "a");
	assert_true(input_peek_line(&input, &ahead, &line) &&
	            input_peek_line(&input, &ahead, &line));
	assert_text(line, "d");
	assert_int_equal(input_skip(&input, 1), 1);
	assert_next_line(&input, "c");
	assert_int_equal(input_skip(&input, 9), 2);
	input_close(&input);
}

static void the_first_failure_stays_and_ends_the_input(void **state)
{
	struct input input;
	struct text line;

	(void)state;
	input_open_memory(&input, "memory", text_of("a\nb\nc\n"));
	assert_next_line(&input, "a");
	input_fail(&input, "first");
	input_fail_cut(&input, "second");
	assert_false(input_line(&input, &line));
	assert_string_equal(input.failure, "memory:1: first");
	assert_false(input.cut);
	input_close(&input);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(lines_come_without_their_ends_or_a_byte_order_mark),
		cmocka_unit_test(lines_of_every_length_cross_the_buffer_whole),
		cmocka_unit_test(peeking_takes_nothing),
		cmocka_unit_test(the_first_failure_stays_and_ends_the_input),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
