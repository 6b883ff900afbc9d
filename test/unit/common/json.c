#include "common/format/json/document.h"
#include "test/unit/unit.h"

/* The first read of an input has this many bytes. */
enum { READ_SIZE = 128 * 1024 };

static bool note(struct json_stream *stream, enum json_token token, struct text text)
{
	buffer_add_byte(stream->context, "0?#\"[{:)"[token]);
	buffer_add(stream->context, text);
	return true;
}

/* `expected` has a mark and the text of each token, then ... for a cut, and then any failure. */
static void check(const char *json, const char *expected)
{
	struct buffer seen = {0};
	struct input input;
	struct json_stream stream = {&input, note, &seen};

#ifndef HAVE_YAJL
	skip();
#endif
	input_open_memory(&input, "in", text_of(json));
	json_stream_read(&stream);
	buffer_add_string(&seen, stream.is_cut ? "..." : "");
	buffer_add_string(&seen, input.failure ? input.failure : "");
	assert_string_equal(buffer_string(&seen), expected);
	input_close(&input);
	buffer_free(&seen);
}

static void each_kind_has_its_token(void **state)
{
	(void)state;
	check("{\"a\": [null, true, false, -1.50e+3, \"null\"]} 7",
	      "{:a[0?true?false#-1.50e+3\"null))#7");
}

static void nan_and_infinity_are_numbers_outside_strings(void **state)
{
	(void)state;
	check("[NaN,null,-Infinity,inf,-nan,null]", "[#nan0#-inf#inf#nan0)");
	check("{\"NaN\": \"-Infinity \\\" nan\", \"info\":NaN}",
	      "{:NaN\"-Infinity \" nan:info#nan)");
	check("[\"\\nan\"]", "[\"\nan)");
}

static void surrogates_pair_up_or_are_replaced(void **state)
{
	(void)state;
	check("\"\\ud83d\\uDE00\"", "\"\xf0\x9f\x98\x80");
	check("\"\\ud83dx\\ude00y\"", "\"\xef\xbf\xbdx\xef\xbf\xbdy");
	check("\"\\ud83d\\u0041\\u0000\"", "\"\xef\xbf\xbd"
	                                   "A\xef\xbf\xbd");
	check("\"\\\\ud83d\"", "\"\\ud83d");
}

static void a_read_may_end_anywhere(void **state)
{
	const char *json = "[-Infinity,\"\\ud83d\\ude00 NaN\\\\\",NaN,null,12.5]";
	struct buffer padded = {0};

	(void)state;
	for (int before = 0; before <= (int)strlen(json); before++) {
		padded.size = 0;
		buffer_printf(&padded, "%*s%s", READ_SIZE - before, "", json);
		check(buffer_string(&padded), "[#-inf\"\xf0\x9f\x98\x80 NaN\\#nan0#12.5)");
	}
	buffer_free(&padded);
}

static void a_cut_gives_no_part_of_a_value(void **state)
{
	(void)state;
	check("[1, 23", "[#1...");
	check("{\"a\": \"te", "{:a...");
	check("[] \"te", "[)...");
	check("[-Infin", "[...");
}

static void junk_is_a_failure_on_its_line(void **state)
{
	struct buffer json = {0};

	(void)state;
	check("{}\n\nx", "{)in:3: not JSON: invalid char in json text, near 'x'");
	check("[NaN,\nNaN,\n}",
	      "[#nan#nanin:3: not JSON: unallowed token at this point in JSON text, near '}'");
	for (int i = 0; i < 2 * READ_SIZE; i++)
		buffer_add_byte(&json, '\n');
	buffer_add_byte(&json, 'x');
	check(buffer_string(&json), "in:262145: not JSON: invalid char in json text, near 'x'");
	buffer_free(&json);
}

static void a_document_can_be_walked(void **state)
{
	struct json json = {0};
	struct input input;

	(void)state;
#ifndef HAVE_YAJL
	skip();
#endif
	input_open_memory(&input, "in",
	                  text_of("{\"a\": [{\"b\": 1}, null], \"b\": \"x\", \"c\": [2,"));
	assert_true(json_read(&json, &input));
	const struct json_value *list = json_member(&json, json.values, "a");
	const struct json_value *second = json_next(list, json_next(list, NULL));

	assert_int_equal(second->kind, JSON_NULL);
	assert_text(json_text(&json, second), "");
	assert_null(json_next(list, second));
	assert_text(json_text(&json, json_member(&json, json.values, "b")), "x");
	assert_null(json_member(&json, list, "b"));
	assert_false(list->is_cut);
	assert_true(json.values->is_cut && json_member(&json, json.values, "c")->is_cut);
	json_free(&json);
	input_close(&input);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_kind_has_its_token),
		cmocka_unit_test(nan_and_infinity_are_numbers_outside_strings),
		cmocka_unit_test(surrogates_pair_up_or_are_replaced),
		cmocka_unit_test(a_read_may_end_anywhere),
		cmocka_unit_test(a_cut_gives_no_part_of_a_value),
		cmocka_unit_test(junk_is_a_failure_on_its_line),
		cmocka_unit_test(a_document_can_be_walked),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
