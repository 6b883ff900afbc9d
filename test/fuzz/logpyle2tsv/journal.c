#include "common/logpyle/journal.h"

#include <stdlib.h>

#include "test/fuzz/fuzz.h"

enum { IMAGE_SIZE = 8 * 512 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct buffer image = {malloc(IMAGE_SIZE), IMAGE_SIZE, IMAGE_SIZE};

	journal_roll_back(&image, (struct text){(const char *)data, size});
	if (image.size > IMAGE_SIZE)
		abort();
	buffer_free(&image);
	return 0;
}
