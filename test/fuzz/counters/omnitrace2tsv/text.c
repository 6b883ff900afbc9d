#include "test/fuzz/counters/omnitrace2tsv/timemory.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	return fuzz_profile(data, size, timemory_read_text);
}
