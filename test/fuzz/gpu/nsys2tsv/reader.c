
#include <stdlib.h>

#include "common/format/sqlite/magic.h"
#include "filters/gpu/nsys2tsv/tables.h"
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

static void use_source(void *name, size_t source)
{
	(void)name;
	if (source != 0)
		abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const bool everything[GPU_KINDS] = {true, true, true, true, true};
	struct input input = fuzz_input(data, size);
	struct buffer name = {0};
	struct nsys_sink sink = {everything, add, start_run, use_source, &name};
	struct tables tables = {0};

	if (starts_as_sqlite(input_peek(&input, SQLITE_MAGIC_SIZE)))
		export_read(&input, "-", &sink);
	else
		stats_read(&input, everything, &tables);
	tables_write(&tables, &sink);
	tables_check_whole(&tables, 0, &input);
	tables_free(&tables);
	buffer_free(&name);
	input_close(&input);
	return 0;
}
