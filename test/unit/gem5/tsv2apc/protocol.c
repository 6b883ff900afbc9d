#include "filters/gem5/tsv2apc/protocol.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

static void assert_encodes(int64_t value, const char *bytes, size_t size)
{
	struct buffer out = {0};

	apc_number(&out, value);
	assert_int_equal(out.size, size);
	assert_memory_equal(out.data, bytes, size);
	buffer_free(&out);
}

static void the_specifications_example_encodes_as_it_says(void **state)
{
	(void)state;
	assert_encodes(-4758616141418899142, "\xba\xb2\xa5\xa2\xce\xfa\xff\xfa\xbd\x7f", 10);
}

static void a_number_grows_when_its_sign_bit_is_taken(void **state)
{
	(void)state;
	assert_encodes(0, "\x00", 1);
	assert_encodes(63, "\x3f", 1);
	assert_encodes(64, "\xc0\x00", 2);
	assert_encodes(-64, "\x40", 1);
	assert_encodes(-65, "\xbf\x7f", 2);
	assert_encodes(INT64_MIN, "\x80\x80\x80\x80\x80\x80\x80\x80\x80\x7f", 10);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_specifications_example_encodes_as_it_says),
		cmocka_unit_test(a_number_grows_when_its_sign_bit_is_taken),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
