#include <stdlib.h>

#include "common/extract/rank_streams.h"
#include "test/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct input whole = fuzz_input(data, size);
	struct rank_streams streams = {.whole = &whole};

	whole.is_job_log = true;
	for (struct input *input; (input = rank_streams_next(&streams));) {
		size_t last = 0;

		for (struct text line; rank_streams_line(&streams, &line); last = input->line)
			if (input->line < last || input->line > whole.line)
				abort();
	}
	input_close(&whole);
	return 0;
}
