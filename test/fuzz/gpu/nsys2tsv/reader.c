#include "filters/gpu/nsys2tsv/reader.h"

#include <stdlib.h>

#include "common/format/sqlite/magic.h"
#include "test/fuzz/fuzz.h"

static void add(void *name, const struct gpu_work *work)
{
	if (work->kind >= GPU_KINDS)
		abort();
	buffer_set(name, work->name);
}

static void start_run(void *name)
{
	buffer_free(name);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const bool everything[GPU_KINDS] = {true, true, true, true, true};
	struct input input = fuzz_input(data, size);
	struct buffer name = {0};
	struct nsys_sink sink = {everything, add, start_run, &name};

	if (starts_as_sqlite(input_peek(&input, SQLITE_MAGIC_SIZE)))
		export_read(&input, "-", &sink);
	else
		stats_read(&input, &sink);
	buffer_free(&name);
	input_close(&input);
	return 0;
}
