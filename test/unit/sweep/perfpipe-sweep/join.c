#include "filters/sweep/perfpipe-sweep/join.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#include "common/base/memory.h"

struct example {
	const char *table, *numbers;
};

/* `expected` is the joined table, or the fault. */
static void check(const struct example examples[static 2], const char *expected)
{
	struct output output = {.descriptor = -1};
	struct join join = {.output = &output};
	struct part parts[2];
	const char *fault = NULL;

	for (size_t i = 0; i < COUNT_OF(parts) && !fault; i++) {
		parts[i] = (struct part){text_of(examples[i].table), text_of(examples[i].numbers)};
		fault = join_add_columns(&join, &parts[i]);
	}
	join_write_header(&join);
	for (size_t i = 0; i < COUNT_OF(parts) && !fault; i++)
		fault = join_write_rows(&join, &parts[i]);
	assert_string_equal(fault ? fault : buffer_string(&output.buffer), expected);
	join_free(&join);
	buffer_free(&output.buffer);
}

static void numbers_without_rows_still_count(void **state)
{
	(void)state;
	check((struct example[]){{"x\treport\na\t2\n", "report\t\nreport\t\nreport\t\n"},
	                         {"x\treport\nb\t1\nc\t\n", "report\t\n"}},
	      "x\treport\na\t2\nb\t4\nc\t\n");
}

static void one_identity_gets_one_number(void **state)
{
	(void)state;
	check((struct example[]){{"run\n1\n2\n", "run\t\nrun\tabc\n"},
	                         {"run\n1\n2\n3\n", "run\tabc\nrun\t\nrun\t0\n"}},
	      "run\n1\n2\n2\n3\n4\n");
}

static void columns_come_in_order_of_first_appearance(void **state)
{
	(void)state;
	check((struct example[]){{"a\tb\n1\t\n", ""}, {"c\ta\n2\t3\n", ""}},
	      "a\tb\tc\n1\t\t\n3\t\t2\n");
}

static void faults_are_named(void **state)
{
	(void)state;
	check((struct example[]){{"a\n", ""}, {"b\tb\n", ""}}, "two columns have one name");
	check((struct example[]){{"a\n1\t2\n", ""}, {"b\n", ""}},
	      "a row has more or fewer cells than the header");
	check((struct example[]){{"run\n2\n", "run\t\n"}, {"run\n", ""}},
	      "a row has a run or report number that was not given out");
}

static void no_cut_of_a_part_passes_for_one(void **state)
{
	const struct text whole =
		text_of("run\n1\nrun\t\n0000000000000000006\n0000000000000000005\n");
	struct text rest = whole;
	struct part part;

	(void)state;
	assert_true(part_take_last(&rest, &part) && rest.size == 0);
	assert_true(text_is(part.table, "run\n1\n") && text_is(part.notes, "run\t\n"));
	for (size_t size = 0; size < whole.size; size++)
		assert_false(part_take_last(&(struct text){whole.data, size}, &part));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(numbers_without_rows_still_count),
		cmocka_unit_test(one_identity_gets_one_number),
		cmocka_unit_test(columns_come_in_order_of_first_appearance),
		cmocka_unit_test(faults_are_named),
		cmocka_unit_test(no_cut_of_a_part_passes_for_one),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
