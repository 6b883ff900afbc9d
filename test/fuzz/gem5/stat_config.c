/* Whatever an entry holds, its patterns must compile, and match the name that it spells. */
#include "filters/gem5/stat_config.h"

#include <stdlib.h>

#include "test/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct input input = fuzz_input(data, size);
	struct stat_config config = {0};

	stat_config_read(&config, &input);
	for (size_t i = 0; i < config.count; i++) {
		const struct stat_entry *entry = &config.entries[i];

		if (!strpbrk(entry->name, "#\\") &&
		    !pattern_matches(entry->whole.pattern, text_of(entry->name)))
			abort();
	}
	stat_config_free(&config);
	input_close(&input);
	return 0;
}
