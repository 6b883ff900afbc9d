#include "filters/records/log2tsv/preset.h"

#include <stdlib.h>

#include "test/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct input input = fuzz_input(data, size);
	struct strings patterns = {0};
	bool last = false;

	preset_read(&input, (struct option_spec[]){{'e', "expression", .list = &patterns},
	                                           {0, "last", .flag = &last},
	                                           {0}});
	for (size_t i = 0; i < patterns.count; i++) {
		if (!*patterns.items[i])
			abort();
		free((void *)patterns.items[i]);
	}
	free(patterns.items);
	input_close(&input);
	return 0;
}
