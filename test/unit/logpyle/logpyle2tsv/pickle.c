#include "common/base/memory.h"
#include "filters/logpyle/value.h"
#include "test/unit/unit.h"

#define BYTES(literal) ((struct text){literal, sizeof(literal) - 1})

static void check(struct text pickle, enum value_kind kind, const char *text)
{
	struct value value = {0};

	value_unpickle(&value, pickle);
	assert_string_equal(buffer_string(&value.text), text);
	assert_int_equal(value.kind, kind);
	value_free(&value);
}

static void scalars_keep_their_kinds(void **state)
{
	(void)state;
	check(BYTES("\x80\x04N."), VALUE_NONE, "");
	check(BYTES("\x80\x04\x88."), VALUE_BOOLEAN, "True");
	check(BYTES("M\xff\xff."), VALUE_INTEGER, "65535");
	check(BYTES("J\xff\xff\xff\xff."), VALUE_INTEGER, "-1");
	check(BYTES("\x8a\x00."), VALUE_INTEGER, "0");
	check(BYTES("G\x40\x04\0\0\0\0\0\0."), VALUE_REAL, "2.5");
	check(BYTES("\x80\x03X\x02\0\0\0hiq\0."), VALUE_STRING, "hi");
	check(BYTES("C\x02hi\x94."), VALUE_BYTES, "hi");
	check(BYTES("\x80\x63K\x07."), VALUE_INTEGER, "7");
}

static void python_2_spellings_are_read(void **state)
{
	(void)state;
	check(BYTES("I01\n."), VALUE_BOOLEAN, "True");
	check(BYTES("I1\n."), VALUE_INTEGER, "1");
	check(BYTES("L-12L\n."), VALUE_INTEGER, "-12");
	check(BYTES("F1e-05\n."), VALUE_REAL, "1e-05");
	check(BYTES("(lp1\nS'a'\np2\nag2\na."), VALUE_OTHER, "['a', 'a']");
	check(BYTES("S'a\\n'\n."), VALUE_OTHER, VALUE_PLACEHOLDER);
}

static void a_function_is_only_its_name(void **state)
{
	(void)state;
	check(BYTES("cbuiltins\nmax\nq\0."), VALUE_OTHER, "max");
	check(BYTES("\x8c\x01m\x8c\x03min\x93."), VALUE_OTHER, "min");
	check(BYTES("cbuiltins\nmax\n)R."), VALUE_OTHER, VALUE_PLACEHOLDER);
}

static void a_faulty_pickle_is_the_placeholder(void **state)
{
	const struct text faulty[] = {
		BYTES("."),         BYTES("(."),      BYTES("NN."),
		BYTES("Na."),       BYTES("]Ne."),    BYTES("}(Nu."),
		BYTES("h\x05."),    BYTES("NN\x93."), BYTES("X\xff\xff\xff\xff."),
		BYTES("]\x94h\0a.") /* a list that holds itself */};
	struct text whole = BYTES("\x80\x04]\x94(K\x01\x8c\x01z\x94G\x40\x04\0\0\0\0\0\0e.");

	(void)state;
	for (size_t i = 0; i < COUNT_OF(faulty); i++)
		check(faulty[i], VALUE_OTHER, VALUE_PLACEHOLDER);
	check(whole, VALUE_OTHER, "[1, 'z', 2.5]");
	while (whole.size-- > 0)
		check(whole, VALUE_OTHER, VALUE_PLACEHOLDER);
}

static void sharing_cannot_blow_up(void **state)
{
	struct buffer pickle = {0};

	(void)state;
	buffer_add_string(&pickle, "N\x94");
	for (char level = 0; level < 60; level++) /* a pair of the one before */
		buffer_add(&pickle, (struct text){(char[]){'h', level, '\x86', '\x94'}, 4});
	buffer_add_byte(&pickle, '.');
	check(BYTES("N\x94h\0\x86\x94h\1\x86."), VALUE_OTHER, "((None, None), (None, None))");
	check(buffer_text(&pickle), VALUE_OTHER, VALUE_PLACEHOLDER);
	buffer_free(&pickle);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(scalars_keep_their_kinds),
		cmocka_unit_test(python_2_spellings_are_read),
		cmocka_unit_test(a_function_is_only_its_name),
		cmocka_unit_test(a_faulty_pickle_is_the_placeholder),
		cmocka_unit_test(sharing_cannot_blow_up),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
