#include "filters/gem5/gem5stats2tsv/definitions.h"

#include <stdlib.h>

#include "test/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct input input = fuzz_input(data, size);
	struct definitions all = {0};
	bool is_good = definitions_read(&all, &input);

	for (size_t i = 0; i < all.rule_count; i++)
		if (all.rules[i].definition >= all.names.count)
			abort();
	for (size_t i = 0; i < all.names.count && is_good; i++)
		if (all.items[i].is_ratio && (all.items[i].above == i || all.items[i].below == i))
			abort();
	definitions_free(&all);
	input_close(&input);
	return 0;
}
