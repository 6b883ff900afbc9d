#include "filters/profile/cali2tsv/caliper.h"

#include "test/fuzz/profile/check.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct input input = fuzz_input(data, size);
	struct caliper caliper = {.profile.per_rank = size % 2};

	caliper_read(&caliper, &input);
	if (caliper.profile.metric_names.count == 0 && !input.failure)
		abort();
	check_profile(&caliper.profile);
	caliper_free(&caliper);
	input_close(&input);
	return 0;
}
