#include "common/base/dictionary.h"

#include "test/unit/unit.h"

static struct text key_for(struct buffer *key, size_t number)
{
	key->size = 0;
	buffer_printf(key, "%*zu", (int)(number % 150), number);
	return buffer_text(key);
}

static void keys_keep_their_numbers_in_any_order(void **state)
{
	enum { KEYS = 5003 };
	struct dictionary dictionary = {0};
	struct buffer key = {0};

	(void)state;
	for (size_t i = 0; i < KEYS; i++)
		assert_int_equal(dictionary_add_next(&dictionary, key_for(&key, i)), i);
	for (size_t step = 0; step < 4; step++)
		for (size_t i = 0; i < 2 * KEYS; i++) {
			size_t number = i * step % KEYS;

			assert_int_equal(dictionary_add_next(&dictionary, key_for(&key, number)),
			                 number);
			assert_true(
				text_equal(dictionary_key(&dictionary, number), buffer_text(&key)));
		}
	assert_int_equal(dictionary.count, KEYS);
	assert_int_equal(dictionary_find(&dictionary, text_of("")), DICTIONARY_ABSENT);
	assert_true(dictionary_add_new(&dictionary, text_of("")));
	assert_false(dictionary_add_new(&dictionary, text_of("")));
	dictionary_free(&dictionary);
	buffer_free(&key);
}

int main(void)
{
	const struct CMUnitTest tests[] = {cmocka_unit_test(keys_keep_their_numbers_in_any_order)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
