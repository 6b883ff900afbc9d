#include <stdlib.h>

#include "common/base/memory.h"
#include "filters/gpu/nvsmi2tsv/reader.h"
#include "test/fuzz/fuzz.h"

static void read_with(struct input input, size_t gpus)
{
	struct reader *reader = allocate(1, sizeof *reader);
	const struct header *header = &reader->lines.header;
	struct reading reading;

	reader->lines.input = &input;
	reader->gpus = gpus;
	reader->interval = number_integer(1);
	while (reader_next(reader)) {
		if (!text_starts(reader->place, "GPU") || !number_present(reader->time))
			abort();
		for (size_t i = 0; i < header->count; i++)
			if (header->fields[i].role <= POWER &&
			    lines_read_metric(&reader->lines, i, &reading) &&
			    number_present(reading.value) != (reading.digits.size > 0))
				abort();
	}
	reader_free(reader);
	free(reader);
	input_close(&input);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	read_with(fuzz_input(data, size), 0);
	read_with(fuzz_input(data, size), 3);
	return 0;
}
