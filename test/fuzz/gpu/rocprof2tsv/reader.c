#include "filters/gpu/rocprof2tsv/reader.h"

#include <stdlib.h>

#include "common/format/sqlite/magic.h"
#include "test/fuzz/fuzz.h"

static void add_work(void *copy, const struct gpu_work *work, struct text topic, enum grade grade)
{
	if (work->kind >= GPU_KINDS || grade > GRADE_UNTIMED)
		abort();
	buffer_set(copy, work->name);
	buffer_add(copy, topic);
}

static void add_counter(void *copy, const struct counter *counter)
{
	buffer_set(copy, counter->kernel);
	buffer_add(copy, counter->name);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const bool everything[GPU_KINDS] = {true, true, true, true, true};
	struct file_name name = file_name_parse("pmc_1/7_kernel_stats.csv");
	struct buffer copy = {0};

	for (int counters = 0; counters < 2; counters++) {
		struct input input = fuzz_input(data, size);
		struct rocprof_sink sink = {everything, counters,    size % 2,
		                            add_work,   add_counter, &copy};

		if (starts_as_sqlite(input_peek(&input, SQLITE_MAGIC_SIZE)))
			rocprof_read_database(&input, "-", &sink);
		else
			rocprof_read_csv(&input, &name, &sink);
		input_close(&input);
	}
	buffer_free(&copy);
	return 0;
}
