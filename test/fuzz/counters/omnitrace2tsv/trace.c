#include "filters/counters/omnitrace2tsv/trace.h"

#include <stdlib.h>

#include "filters/counters/event.h"
#include "filters/counters/omnitrace2tsv/track_name.h"
#include "test/fuzz/fuzz.h"

struct check {
	struct trace trace;
	size_t counters;
	struct buffer metric;
};

static void take(void *context, const struct trace_sample *sample)
{
	struct check *check = context;
	const struct tracks *tracks = &check->trace.tracks;
	struct energy_event event;

	if (sample->counter > check->counters) /* they are numbered in order of first use */
		abort();
	if (sample->counter < check->counters)
		return;
	struct text name =
		dictionary_key(&tracks->strings, tracks_counter(tracks, check->counters++).name);
	struct track_name parts = track_name_split(name, &check->metric);
	if (check->metric.size + parts.thread.size + parts.device.size > name.size)
		abort();
	energy_event_find(buffer_text(&check->metric), &event);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct input input = fuzz_input(data, size);
	struct check check = {{&input, take, &check}};

	trace_is_next(&input);
	trace_read(&check.trace);
	trace_free(&check.trace);
	buffer_free(&check.metric);
	input_close(&input);
	return 0;
}
