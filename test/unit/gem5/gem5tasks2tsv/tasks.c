#include "filters/gem5/gem5tasks2tsv/tasks.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "common/base/memory.h"

static void a_name_runs_to_the_end_of_its_line(void **state)
{
	struct input input;
	struct tasks_reader reader = {&input};
	struct task_line task;

	(void)state;
	input_open_memory(
		&input, "test",
		text_of("tick=12  3\tcpu_id=4 next_pid=-1 next_tgid=6 next_task= a tick=1\n"));
	assert_true(tasks_next(&reader, &task));
	assert_true(text_is(task.tick, "12") && text_is(task.cpu, "4"));
	assert_true(text_is(task.pid, "-1") && text_is(task.tgid, "6"));
	assert_true(text_is(task.name, " a tick=1"));
	assert_false(tasks_next(&reader, &task));
	assert_null(input.failure);
	input_close(&input);
}

static void a_faulty_field_is_a_failure_but_no_cut(void **state)
{
	static const char *const lines[] = {
		"tick=-1 0 cpu_id=0 next_pid=1 next_tgid=1 next_task=a\n",
		"tick=18446744073709551616 0 cpu_id=0 next_pid=1 next_tgid=1 next_task=a\n",
		"tick=1 cpu_id=0 next_pid=1 next_tgid=1 next_task=a\n",
		"tick=1 0 cpu_id=0 next_pid=1-2 next_tgid=1 next_task=a\n",
		"tick=1 0 cpu_id=0 next_pid=1 next_tgid=1\n",
		"something else",
	};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(lines); i++) {
		struct input input;
		struct tasks_reader reader = {&input};
		struct task_line task;

		input_open_memory(&input, "test", text_of(lines[i]));
		assert_false(tasks_next(&reader, &task));
		assert_non_null(input.failure);
		assert_false(input.cut);
		input_close(&input);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_name_runs_to_the_end_of_its_line),
		cmocka_unit_test(a_faulty_field_is_a_failure_but_no_cut),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
