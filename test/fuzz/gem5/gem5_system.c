#include "filters/gem5/gem5_system.h"

#include <stdlib.h>

#include "test/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct input input = fuzz_input(data, size);
	struct gem5_system system = {0};

	gem5_system_read(&system, &input);
	for (size_t i = 0; i < system.paths.count; i++) {
		struct gem5_object object =
			gem5_system_find(&system, dictionary_key(&system.paths, i));

		if (system.cpus > CPUS_MOST ||
		    (object.role != ROLE_L2 && object.cpu >= system.cpus))
			abort();
	}
	gem5_system_free(&system);
	input_close(&input);
	return 0;
}
