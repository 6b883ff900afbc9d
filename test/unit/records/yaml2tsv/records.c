#include "filters/records/yaml2tsv/records.h"

#include "test/unit/unit.h"

/* `expected` is NAME=VALUE, for each field, a ; after each record, and then any failure. */
static void check(const char *yaml, const char *expected)
{
	struct buffer seen = {0};
	struct records records;
	struct input input;

	input_open_memory(&input, "in", text_of(yaml));
	records_open(&records, &input);
	for (; records_next(&records); buffer_add_byte(&seen, ';'))
		for (size_t i = 0; i < records.record.count; i++) {
			buffer_add(&seen, flat_field_name(&records.record, i));
			buffer_add_byte(&seen, '=');
			buffer_add(&seen, flat_field_value(&records.record, i));
			buffer_add_byte(&seen, ',');
		}
	buffer_add_string(&seen, input.failure ? input.failure : "");
	assert_string_equal(buffer_string(&seen), expected);
	records_close(&records);
	input_close(&input);
	buffer_free(&seen);
}

static void lists_and_documents_may_alternate(void **state)
{
	(void)state;
	check("- a: 1\n- ~\n---\nb: 2\n--- []\n--- {}\n---\n- c: 3\n", "a=1,;b=2,;c=3,;");
}

static void an_alias_means_the_latest_anchor_of_its_document(void **state)
{
	(void)state;
	check("- {a: &x 1}\n- {b: other}\n- {a: *x, b: &x [&x 2], c: *x}\n",
	      "a=1,;b=other,;a=1,b.0=2,c=2,;");
	check("a: &x 1\n---\na: *x\n",
	      "a=1,;in:3: the alias 'x' has no anchor; quote text that starts with *");
}

static void only_a_plain_key_merges(void **state)
{
	(void)state;
	check("{\"<<\": {a: 1}, <<: {a: 2}}\n", "<<.a=1,a=2,;");
	check("<<: 1\n", "in:1: << needs a mapping or a list of them");
}

static void a_list_of_records_is_not_held(void **state)
{
	struct records records;
	struct input input;

	(void)state;
	input_open_memory(&input, "in", text_of("- a: 1\n- a: 2\n- a: 3\n"));
	records_open(&records, &input);
	for (int i = 0; i < 3; i++)
		assert_true(records_next(&records));
	assert_int_equal(records.tree.count, 3); /* the last mapping, its key and its value */
	records_close(&records);
	input_close(&input);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(lists_and_documents_may_alternate),
		cmocka_unit_test(an_alias_means_the_latest_anchor_of_its_document),
		cmocka_unit_test(only_a_plain_key_merges),
		cmocka_unit_test(a_list_of_records_is_not_held),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
