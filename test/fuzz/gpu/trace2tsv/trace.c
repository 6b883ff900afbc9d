/* Whatever the events, a span's own time lies within its duration, and it has a parent or none. */
#include <stdlib.h>

#include "filters/gpu/trace2tsv/spans.h"
#include "test/fuzz/fuzz.h"

static void check(void *input, struct trace *trace)
{
	spans_pair(trace, input);
	struct nesting *nestings = spans_nest(trace);
	uint32_t deepest = 0;

	for (size_t i = 0; i < trace->count; i++) {
		const struct span *span = &trace->spans[i];

		trace_launch(trace, span);
		if (span->state > SPAN_UNFINISHED || !number_present(trace_start(trace, span)))
			abort();
		if (!span_nests(span))
			continue;
		if (nestings[i].self < 0 || nestings[i].self > span->end - span->start ||
		    nestings[i].depth > deepest)
			abort();
		deepest = nestings[i].depth + 1;
	}
	free(nestings);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct input input = fuzz_input(data, size);

	traces_read(&input, &(struct trace_sink){check, &input, true});
	input_close(&input);
	return 0;
}
