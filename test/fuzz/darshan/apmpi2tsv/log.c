#include "test/fuzz/darshan/apmpi2tsv/read_all.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	read_all((struct text){(const char *)data, size});
	return 0;
}
