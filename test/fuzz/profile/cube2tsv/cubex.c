#include "filters/profile/cube2tsv/cubex.h"

#include "test/fuzz/profile/check.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct input input = fuzz_input(data, size);
	struct profile profile = {.per_rank = size > 0 && data[size / 2] % 2};
	struct matcher matcher = {0};

	if (cubex_read(&input, &matcher, &profile) == (input.failure != NULL))
		abort();
	check_profile(&profile);
	profile_free(&profile);
	input_close(&input);
	return 0;
}
