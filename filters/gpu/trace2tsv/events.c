#include "filters/gpu/trace2tsv/events.h"

#include "common/base/memory.h"

struct key {
	struct text name;
	enum field field;
	const struct key *members; /* of an object, up to one with no name */
};

#define NAME(string) \
	{ \
		string, sizeof(string) - 1 \
	}

static const struct key argument_keys[] = {{NAME("name"), FIELD_GIVEN_NAME},
                                           {NAME("labels"), FIELD_LABELS},
                                           {NAME("device"), FIELD_DEVICE},
                                           {NAME("stream"), FIELD_STREAM},
                                           {NAME("bytes"), FIELD_BYTES},
                                           {NAME("grid"), FIELD_GRID},
                                           {NAME("block"), FIELD_BLOCK},
                                           /* rocprof's */
                                           {NAME("BeginNs"), FIELD_BEGIN_NS},
                                           {NAME("EndNs"), FIELD_END_NS},
                                           {NAME("pid"), FIELD_OWNER},
                                           {NAME("gpu-id"), FIELD_DEVICE},
                                           {NAME("dev-id"), FIELD_DEVICE},
                                           {NAME("stream-id"), FIELD_STREAM},
                                           {NAME("queue-id"), FIELD_QUEUE},
                                           {NAME("grd"), FIELD_ALL_THREADS},
                                           {NAME("wgr"), FIELD_BLOCK_THREADS},
                                           {{0}}};

static const struct key id_keys[] = {
	{NAME("global"), FIELD_ID}, {NAME("local"), FIELD_LOCAL_ID}, {{0}}};

static const struct key event_keys[] = {
	{NAME("ph"), FIELD_PHASE},     {NAME("name"), FIELD_NAME},
	{NAME("cat"), FIELD_CATEGORY}, {NAME("pid"), FIELD_PID},
	{NAME("tid"), FIELD_TID},      {NAME("ts"), FIELD_TIME},
	{NAME("dur"), FIELD_DURATION}, {NAME("args"), .members = argument_keys},
	{NAME("id"), FIELD_ID},        {NAME("id2"), .members = id_keys},
	{NAME("scope"), FIELD_SCOPE},  {{0}}};

static const struct key rank_keys[] = {{NAME("rank"), FIELD_RANK}, {{0}}};

static const struct key trace_keys[] = {{NAME("traceEvents"), .members = event_keys},
                                        {NAME("baseTimeNanoseconds"), FIELD_BASE_NS},
                                        {NAME("distributedInfo"), .members = rank_keys},
                                        {{0}}};

static const uint32_t trace_fields = 1U << FIELD_BASE_NS | 1U << FIELD_RANK;

static const struct key *find_key(const struct key *keys, struct text name)
{
	for (; keys && keys->name.size > 0; keys++)
		if (keys->name.size == name.size && keys->name.data[0] == name.data[0] &&
		    text_equal(keys->name, name))
			return keys;
	return NULL;
}

static bool refuse(struct event_reader *reader, const char *why)
{
	return input_fail(json_stream_here(&reader->stream), "not a Chrome trace: %s", why);
}

/* A token `level` objects or lists down in a trace or an event, whose own keys are `keys`. */
static void take_member(struct event_reader *reader, const struct key *keys, size_t level,
                        enum json_token token, struct text text)
{
	if (level >= COUNT_OF(reader->keys) || token == JSON_END)
		return;
	const struct key **key = &reader->keys[level], *above = level > 0 ? key[-1] : NULL;

	if (token == JSON_KEY) {
		*key = find_key(level == 0 ? keys : above ? above->members : NULL, text);
	} else if (token == JSON_ARRAY || token == JSON_OBJECT) {
		if (level + 1 < COUNT_OF(reader->keys))
			key[1] = NULL;
	} else if (*key && !(*key)->members) {
		buffer_set(&reader->fields[(*key)->field], text);
		reader->present |= 1U << (*key)->field;
	} else if (above && (above->field == FIELD_GRID || above->field == FIELD_BLOCK)) {
		struct buffer *list = &reader->fields[above->field];

		list->size = event_field(reader, above->field).size;
		buffer_add(list, text);
		buffer_add_byte(list, ' ');
		reader->present |= 1U << above->field;
	}
}

static bool end_trace(struct event_reader *reader)
{
	if (!reader->has_events)
		return refuse(reader, "the object has no list called traceEvents");
	bool is_taken = reader->end_trace(reader);

	reader->present = 0;
	reader->has_events = false;
	return is_taken;
}

/* A token in the list of events, or the end of that list. */
static bool take_in_list(struct event_reader *reader, enum json_token token, struct text text)
{
	size_t depth = reader->stream.depth;

	if (depth > reader->event_depth) {
		take_member(reader, event_keys, depth - reader->event_depth - 1, token, text);
		return true;
	}
	if (depth < reader->event_depth) {
		reader->event_depth = 0;
		return depth > 0 || end_trace(reader);
	}
	if (token == JSON_END)
		return reader->take_event(reader);
	reader->present &= trace_fields;
	return token == JSON_OBJECT || token == JSON_NULL ||
	       refuse(reader, "an event is not an object");
}

static bool take_token(struct json_stream *stream, enum json_token token, struct text text)
{
	struct event_reader *reader = stream->context;

	if (reader->event_depth > 0)
		return take_in_list(reader, token, text);
	if (token == JSON_ARRAY &&
	    (stream->depth == 0 || (stream->depth == 1 && reader->keys[0] == &trace_keys[0]))) {
		reader->event_depth = stream->depth + 1;
		reader->has_events = true;
		return true;
	}
	if (stream->depth > 0) {
		take_member(reader, trace_keys, stream->depth - 1, token, text);
		return true;
	}
	return token == JSON_END ? end_trace(reader)
	                         : token == JSON_OBJECT ||
	                                   refuse(reader, "it is neither an object nor a list");
}

bool events_read(struct event_reader *reader, struct input *input)
{
	struct json_stream *stream = &reader->stream;

	*stream = (struct json_stream){input, take_token, reader};
	if (!json_stream_read(stream))
		return false;
	if (!stream->is_cut)
		return true;
	/* The format lets a bare list go without its closing bracket, since a writer may die. */
	if (reader->event_depth == 1 && stream->depth == 1)
		return end_trace(reader);
	return input_fail_cut(input, "the trace is cut: the JSON stops before its end");
}

void events_free(struct event_reader *reader)
{
	for (size_t i = 0; i < FIELD_COUNT; i++)
		buffer_free(&reader->fields[i]);
}
