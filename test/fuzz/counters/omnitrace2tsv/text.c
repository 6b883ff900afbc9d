#include "test/fuzz/counters/omnitrace2tsv/profile.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	return fuzz_profile(data, size, profile_read_text);
}
