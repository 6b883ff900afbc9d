#include "filters/gem5/gem5tasks2tsv/tasks.h"

#include <stdlib.h>

#include "test/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct input input = fuzz_input(data, size);
	struct tasks_reader reader = {&input};
	uint64_t count;
	int64_t id;

	for (struct task_line task; tasks_next(&reader, &task);)
		if (!text_to_unsigned(task.tick, &count) || !text_to_unsigned(task.cpu, &count) ||
		    !text_to_integer(task.pid, &id) || !text_to_integer(task.tgid, &id) ||
		    text_find_byte(task.name, '\n'))
			abort();
	input_close(&input);
	return 0;
}
