/* Reads the counter values of a Perfetto trace, in file order. */
#ifndef OMNITRACE2TSV_TRACE_H
#define OMNITRACE2TSV_TRACE_H

#include "common/io/input.h"
#include "common/number/number.h"
#include "filters/counters/omnitrace2tsv/tracks.h"

enum { PACKET_LIMIT = 64 * 1024 * 1024 };

struct trace_sample {
	size_t counter;       /* for tracks_counter() */
	uint64_t nanoseconds; /* on the trace's own clock */
	bool has_time;
	bool follows_loss; /* values of this counter may be missing before this one */
	bool is_real;
	double real;
	int128 integer;
};

/* Set the first three fields and zero the rest. */
struct trace {
	struct input *input;
	void (*take)(void *context, const struct trace_sample *sample); /* may fail the input */
	void *context;

	struct tracks tracks;
	struct dictionary sequence_ids;
	struct sequence *sequences, *current;
	size_t sequence_capacity;
	uint64_t offset; /* of the packet being read */
	uint64_t epochs, losses, strays;
};

/* Whether the input starts like a trace. Text may start with a newline, as a trace does. */
bool trace_is_next(struct input *input);

void trace_read(struct trace *trace);
void trace_free(struct trace *trace);

#endif
