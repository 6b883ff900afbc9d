#include "common/table/key_finder.h"

#include "test/unit/unit.h"

enum { ROWS = 60000, KEYS = 5003 };

/* With padding around some keys, and now and then a line that is no row. */
static void make_table(struct buffer *text, char separator)
{
	for (size_t row = 0; row < ROWS; row++) {
		if (row % 20000 == 0)
			buffer_printf(text, "a%cn%cb\n\n", separator, separator);
		buffer_printf(text, "%*zu%c%zu%c%zu\r\n", (int)(row % 7), row * row % KEYS,
		              separator, row % 3, separator, row % 2);
	}
}

static void check(char separator, bool is_bare)
{
	static const char *conditions[] = {"n!=1"};
	const struct table_options options = {.skip = -1, .where = {conditions, 1}};
	const size_t columns[] = {0, 2};
	struct buffer text = {0}, joined = {0};
	struct dictionary keys = {0};
	struct table table;
	struct input input;
	struct key_finder finder = {&table, columns, is_bare ? 1 : 2, &keys, is_bare};
	size_t found = 0;

	make_table(&text, separator);
	input_open_memory(&input, "table", buffer_text(&text));
	assert_true(table_start(&table, &options, input));
	while (table_read_row(&table)) {
		size_t number = key_finder_find(&finder);

		table_join_keys(&table, columns, 2, &joined);
		size_t right = dictionary_add(&keys, is_bare ? table_key(&table, 0)
		                                             : buffer_text(&joined));
		assert_true(number == DICTIONARY_ABSENT || number == right);
		found += number == right;
	}
	assert_true(found > ROWS / 3);
	key_finder_free(&finder);
	table_free(&table);
	dictionary_free(&keys);
	buffer_free(&text);
	buffer_free(&joined);
}

static void most_keys_are_found_ahead_and_none_wrongly(void **state)
{
	(void)state;
	check('\t', false);
	check('\t', true);
	check(',', false);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(most_keys_are_found_ahead_and_none_wrongly)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
