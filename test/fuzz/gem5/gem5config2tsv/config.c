#include <stdlib.h>

#include "filters/gem5/config.h"
#include "test/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct input input = fuzz_input(data, size);
	struct config config = {0};
	bool is_whole = config_read(&config, &input);
	size_t total = 0;

	for (size_t i = 0; i < config.names.count; i++) {
		if (!text_find_byte(dictionary_key(&config.names, i), '.'))
			abort();
		total += config_value(&config, i).size;
	}
	if (total != config.values.size || (is_whole && config.names.count == 0))
		abort();
	config_free(&config);
	input_close(&input);
	return 0;
}
