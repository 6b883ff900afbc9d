/*
 * A target is test/fuzz/FILTER/NAME.c, and its seeds and findings are in test/fuzz/FILTER/NAME/.
 * make fuzz links it with libFuzzer; make test, with replay.c.
 */
#ifndef TEST_FUZZ_H
#define TEST_FUZZ_H

#include "common/io/input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline struct input fuzz_input(const uint8_t *data, size_t size)
{
	struct input input;

	input_open_memory(&input, "fuzz", (struct text){(const char *)data, size});
	return input;
}

#endif
