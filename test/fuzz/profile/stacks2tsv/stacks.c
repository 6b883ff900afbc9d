#include "filters/profile/stacks2tsv/stacks.h"

#include "test/fuzz/profile/check.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct input input = fuzz_input(data, size);
	struct stack_options options = {
		text_of("weight"), text_of("ms"), .counts_samples = size % 7 == 0,
		.roots_at_command = size % 3 == 0, .plain_names = size % 5 < 2};
	struct profile runs[2] = {{.per_rank = size % 2}};

	if (stacks_read(&input, &options, runs) == 0 && !input.failure)
		abort();
	for (size_t i = 0; i < 2; i++) {
		check_profile(&runs[i]);
		profile_free(&runs[i]);
	}
	input_close(&input);
	return 0;
}
