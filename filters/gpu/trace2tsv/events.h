/* Chrome's trace JSON as a stream of events, each with the few fields that we use. */
#ifndef TRACE2TSV_EVENTS_H
#define TRACE2TSV_EVENTS_H

#include "common/format/json/stream.h"

enum field {
	FIELD_PHASE,
	FIELD_NAME,
	FIELD_CATEGORY,
	FIELD_PID,
	FIELD_TID,
	FIELD_TIME,
	FIELD_DURATION,
	FIELD_ID,
	FIELD_LOCAL_ID, /* one that holds only within its process */
	FIELD_SCOPE,

	/* From `args`. */
	FIELD_GIVEN_NAME,
	FIELD_LABELS,
	FIELD_BEGIN_NS,
	FIELD_END_NS,
	FIELD_OWNER, /* the pid that launched a GPU's work */
	FIELD_DEVICE,
	FIELD_STREAM,
	FIELD_QUEUE,
	FIELD_BYTES,
	FIELD_GRID, /* this and the next are lists, with a blank after each item */
	FIELD_BLOCK,
	FIELD_ALL_THREADS,
	FIELD_BLOCK_THREADS,

	/* Of the whole trace. */
	FIELD_BASE_NS,
	FIELD_RANK,
	FIELD_COUNT,
};

/* Set the first three, and zero the rest. */
struct event_reader {
	/* Each is false to stop, after input_fail(). A trace that is cut gets no end_trace(). */
	bool (*take_event)(struct event_reader *reader);
	bool (*end_trace)(struct event_reader *reader);
	void *context;

	struct json_stream stream;
	struct buffer fields[FIELD_COUNT];
	uint32_t present;   /* a bit for each field */
	size_t event_depth; /* of the events in the JSON; 0 outside their list */
	bool has_events;    /* the current trace has that list */
	const struct key
		*keys[4]; /* the last one met at each depth, from the trace or event down */
};

/* Reads every trace of the input. False if the input has failed. */
bool events_read(struct event_reader *reader, struct input *input);
void events_free(struct event_reader *reader);

/* Padded, and empty if it is absent. Writers differ on numbers and strings, so both are text. */
static inline struct text event_field(const struct event_reader *reader, enum field field)
{
	return reader->present >> field & 1 ? buffer_text(&reader->fields[field])
	                                    : (struct text){buffer_nothing, 0};
}

#endif
