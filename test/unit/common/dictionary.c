#include "common/base/dictionary.h"

#include <stdlib.h>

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

/* Short keys that differ only in size or in NULs, long ones, and ones that come later or never. */
static void many_keys_are_found_as_each_is(void **state)
{
	enum { KEYS = 30000, BATCH = 300, LONGEST = 20 };
	static char bytes[KEYS][LONGEST + 1 + BUFFER_PADDING];
	struct dictionary dictionary = {0};
	struct text keys[BATCH];
	uint32_t numbers[BATCH];
	uint32_t random = 1;

	(void)state;
	for (size_t i = 0; i < KEYS; i++)
		memcpy(bytes[i] + i % 11, &(uint16_t){(uint16_t)(i / 2)}, sizeof(uint16_t));
	for (size_t round = 0; round < 1000; round++) {
		bool has_all = true;

		for (size_t i = 0; i < BATCH; i++) {
			size_t key =
				((random = random * 1664525 + 1013904223) >> 8) % (30 * round + 1);

			keys[i] = (struct text){bytes[key], key % (LONGEST + 1)};
		}
		bool found_all = dictionary_find_many(&dictionary, keys, BATCH, numbers);
		for (size_t i = 0; i < BATCH; i++) {
			assert_int_equal(numbers[i],
			                 (uint32_t)dictionary_find(&dictionary, keys[i]));
			has_all &= numbers[i] != DICTIONARY_NONE;
		}
		assert_int_equal(found_all, has_all);
		for (size_t i = 0; i < BATCH; i += 2)
			dictionary_add(&dictionary, keys[i]);
	}
	dictionary_free(&dictionary);
}

/* Among this many keys of one size, some thirty pairs share their 32 bits of hash. */
static void keys_of_equal_hash_stay_apart(void **state)
{
	struct dictionary dictionary = {0};

	(void)state;
	for (uint64_t i = 0; i < 500000; i++)
		if (!dictionary_add_new(&dictionary, (struct text){(const char *)&i, sizeof i}))
			fail_msg("key %zu was taken for an earlier one", (size_t)i);
	dictionary_free(&dictionary);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(keys_keep_their_numbers_in_any_order),
		cmocka_unit_test(many_keys_are_found_as_each_is),
		cmocka_unit_test(keys_of_equal_hash_stay_apart),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
