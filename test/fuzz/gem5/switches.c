#include "filters/gem5/switches.h"

#include <stdlib.h>

#include "test/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct table_options options = {.skip = -1};
	struct switches switches = {.most = size % 7, .system_cpus = size % 3};
	struct table table;

	if (table_start(&table, &options, fuzz_input(data, size)))
		switches_read(&switches, &table);
	const struct task_switch **order = switches_by_cpu(&switches);
	for (size_t i = 1; i < switches.count; i++)
		if (order[i]->cpu == order[i - 1]->cpu ? order[i]->tick < order[i - 1]->tick
		                                       : order[i]->cpu < order[i - 1]->cpu)
			abort();
	free(order);
	switches_free(&switches);
	table_free(&table);
	return 0;
}
