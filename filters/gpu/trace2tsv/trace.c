#include "filters/gpu/trace2tsv/trace.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/parse.h"
#include "filters/gpu/trace2tsv/events.h"

/* Powers of ten of a second. Any sum of two times between the last two fits 38 digits. */
enum { MICRO = -6, NANO = -9, FINEST = -24, LARGEST = 13 };

struct builder {
	struct event_reader reader;
	const struct trace_sink *sink;
	struct trace trace;
	struct buffer key;
	uint64_t events, strangers; /* objects in the list with a phase, and with none */
	uint64_t traces;
};

static struct text field(const struct builder *builder, enum field which)
{
	return event_field(&builder->reader, which);
}

static uint32_t add_text(struct trace *trace, struct text text)
{
	return (uint32_t)dictionary_add_next(&trace->texts, text);
}

static uint32_t find_process(struct builder *builder)
{
	struct trace *trace = &builder->trace;
	size_t process = dictionary_add_next(&trace->pids, field(builder, FIELD_PID));

	trace->processes = grow(trace->processes, &trace->process_capacity, process + 1,
	                        sizeof(struct process));
	return (uint32_t)process;
}

/* No field holds a NUL, so one parts them. */
static struct text join_fields(struct builder *builder, const enum field *fields, size_t count)
{
	builder->key.size = 0;
	for (size_t i = 0; i < count; i++) {
		buffer_add(&builder->key, field(builder, fields[i]));
		buffer_add_byte(&builder->key, '\0');
	}
	return buffer_text(&builder->key);
}

static uint32_t find_thread(struct builder *builder)
{
	static const enum field fields[] = {FIELD_PID, FIELD_TID};
	struct trace *trace = &builder->trace;
	size_t known = trace->thread_keys.count;
	size_t thread = dictionary_add_next(&trace->thread_keys,
	                                    join_fields(builder, fields, COUNT_OF(fields)));

	if (thread == known) {
		trace->threads = grow(trace->threads, &trace->thread_capacity, known + 1,
		                      sizeof(struct thread));
		trace->threads[thread] = (struct thread){
			find_process(builder), add_text(trace, field(builder, FIELD_TID))};
	}
	return (uint32_t)thread;
}

static uint32_t find_chain(struct builder *builder)
{
	static const enum field fields[] = {FIELD_CATEGORY, FIELD_SCOPE, FIELD_ID, FIELD_LOCAL_ID,
	                                    FIELD_PID};
	size_t count = COUNT_OF(fields) - (field(builder, FIELD_LOCAL_ID).size == 0);

	return (uint32_t)dictionary_add(&builder->trace.chains,
	                                join_fields(builder, fields, count)) +
	       1;
}

static void take_metadata(struct builder *builder)
{
	struct trace *trace = &builder->trace;
	struct text kind = field(builder, FIELD_NAME);
	uint32_t given = add_text(trace, text_trim(field(builder, FIELD_GIVEN_NAME)));

	if (text_is(kind, "thread_name")) {
		uint32_t thread = find_thread(builder);

		trace->threads[thread].name = given;
		return;
	}
	uint32_t process = find_process(builder);

	if (text_is(kind, "process_name"))
		trace->processes[process].name = given;
	else if (text_is(kind, "process_labels"))
		trace->processes[process].labels =
			add_text(trace, text_trim(field(builder, FIELD_LABELS)));
}

/* Reads padded text in the unit of that power of ten. False if it is no time that we can hold. */
static bool read_time(struct text text, int unit, struct number *seconds)
{
	if (!parse_plain(text, seconds) &&
	    !(parse_number(text, '.', seconds) && seconds->kind == NUMBER_FINITE))
		return false;
	seconds->exponent = seconds->digits == 0 ? 0 : seconds->exponent + unit;
	if (seconds->exponent < FINEST)
		*seconds = number_round_places(*seconds, -FINEST);
	return digit_count(magnitude_of(seconds->digits)) + seconds->exponent <= LARGEST;
}

static bool refuse_time(struct builder *builder, const char *key, struct text text)
{
	struct input *input = json_stream_here(&builder->reader.stream);

	if (text.size == 0)
		return input_fail(input, "the event %s has no %s",
		                  quote(field(builder, FIELD_NAME)).string, key);
	return input_fail(input, "%s is %s, which is not a time of under 1e%d seconds", key,
	                  quote(text).string, LARGEST);
}

static void shrink_tick(struct trace *trace, int exponent)
{
	if (exponent >= trace->exponent)
		return;
	int128 factor = (int128)power_of_ten(trace->exponent - exponent);

	for (size_t i = 0; i < trace->count; i++) {
		trace->spans[i].start *= factor;
		trace->spans[i].end *= factor;
	}
	trace->exponent = exponent;
}

static int128 ticks_of(const struct trace *trace, struct number seconds)
{
	return seconds.digits * (int128)power_of_ten(seconds.exponent - trace->exponent);
}

/*
 * rocprof cuts its times to microseconds, and has the nanoseconds in the arguments. Some versions
 * count only the microseconds from the start of the run.
 */
static void prefer_nanoseconds(const struct builder *builder, struct number *start,
                               struct number *duration)
{
	struct number begin, end;

	if (field(builder, FIELD_BEGIN_NS).size == 0 ||
	    !read_time(field(builder, FIELD_BEGIN_NS), NANO, &begin) ||
	    !read_time(field(builder, FIELD_END_NS), NANO, &end))
		return;
	struct number gap = number_subtract(begin, *start);

	gap.digits = (int128)magnitude_of(gap.digits);
	if (number_compare(gap, number_finite(1, MICRO)) <= 0)
		*start = begin;
	*duration = number_subtract(end, begin);
}

/* A trace that went through a data frame has 7.0 for 7. */
static int64_t read_count(struct text text)
{
	uint64_t count;

	text.size -= text_ends(text, ".0") ? 2 : 0;
	return text_to_unsigned(text, &count) && count <= INT64_MAX ? (int64_t)count : -1;
}

static void read_size(struct text list, uint64_t size[3])
{
	for (size_t i = 0; i < 3 && (i > 0 || list.size > 0); i++) {
		int64_t count = read_count(text_word(&list));

		size[i] = count >= 0 ? (uint64_t)count : i > 0;
	}
}

static uint32_t find_launch(struct builder *builder)
{
	struct launch launch = {
		read_count(field(builder, FIELD_OWNER)), read_count(field(builder, FIELD_DEVICE)),
		read_count(field(builder, FIELD_STREAM)), read_count(field(builder, FIELD_QUEUE)),
		read_count(field(builder, FIELD_BYTES))};
	int64_t threads = read_count(field(builder, FIELD_ALL_THREADS));
	int64_t block = read_count(field(builder, FIELD_BLOCK_THREADS));

	read_size(field(builder, FIELD_GRID), launch.grid);
	read_size(field(builder, FIELD_BLOCK), launch.block);
	if (threads > 0 && block > 0) {
		launch.grid[0] = (uint64_t)((threads - 1) / block + 1);
		launch.block[0] = (uint64_t)block;
		launch.grid[1] = launch.grid[2] = launch.block[1] = launch.block[2] = 1;
	}
	return (uint32_t)dictionary_add_next(&builder->trace.launches,
	                                     (struct text){(char *)&launch, sizeof launch});
}

struct launch trace_launch(const struct trace *trace, const struct span *span)
{
	struct launch launch;

	memcpy(&launch, dictionary_key(&trace->launches, span->launch).data, sizeof launch);
	return launch;
}

/* A whole span with no length, or a negative one, was still running when the trace ended. */
static bool add_span(struct builder *builder, enum span_state state, bool is_asynchronous)
{
	struct trace *trace = &builder->trace;
	struct text length = field(builder, FIELD_DURATION),
		    category = field(builder, FIELD_CATEGORY);
	struct number start, duration = number_integer(0);

	if (!read_time(field(builder, FIELD_TIME), MICRO, &start))
		return refuse_time(builder, "ts", field(builder, FIELD_TIME));
	if (state == SPAN_WHOLE && length.size > 0 && !read_time(length, MICRO, &duration))
		return refuse_time(builder, "dur", length);
	if (trace->count == UINT32_MAX)
		return input_fail(builder->reader.stream.input, "the trace has over %u spans",
		                  UINT32_MAX);
	if (state == SPAN_WHOLE)
		prefer_nanoseconds(builder, &start, &duration);
	shrink_tick(trace, start.exponent < duration.exponent ? start.exponent : duration.exponent);

	if (trace->count == trace->capacity) {
		trace->capacity = 2 * trace->capacity + 1024;
		trace->spans = reallocate(trace->spans, trace->capacity, sizeof *trace->spans);
	}
	int128 begin = ticks_of(trace, start);
	bool is_unfinished = state == SPAN_WHOLE && (length.size == 0 || duration.digits < 0);

	trace->spans[trace->count] =
		(struct span){begin,
	                      is_unfinished ? begin : begin + ticks_of(trace, duration),
	                      find_thread(builder),
	                      add_text(trace, field(builder, FIELD_NAME)),
	                      (uint32_t)dictionary_add_next(&trace->categories, category),
	                      (uint32_t)trace->count,
	                      is_asynchronous ? find_chain(builder) : 0,
	                      builder->sink->wants_launches ? find_launch(builder) : 0,
	                      is_unfinished ? SPAN_UNFINISHED : state,
	                      text_ends(category, "user_annotation")};
	trace->count++;
	return true;
}

/* Instants, counters, arrows and samples take no time. S and F are the old b and e. */
static bool take_event(struct event_reader *reader)
{
	struct builder *builder = reader->context;
	struct text phase = field(builder, FIELD_PHASE);

	*(phase.size > 0 ? &builder->events : &builder->strangers) += 1;
	switch (phase.size == 1 ? phase.data[0] : '\0') {
	case 'X':
		return add_span(builder, SPAN_WHOLE, false);
	case 'B':
		return add_span(builder, SPAN_BEGUN, false);
	case 'E':
		return add_span(builder, SPAN_END, false);
	case 'b':
	case 'S':
		return add_span(builder, SPAN_BEGUN, true);
	case 'e':
	case 'F':
		return add_span(builder, SPAN_END, true);
	case 'M':
		take_metadata(builder);
		return true;
	default:
		return phase.size > 0 || field(builder, FIELD_DURATION).size == 0 ||
		       input_fail(json_stream_here(&reader->stream), "the event %s has no ph",
		                  quote(field(builder, FIELD_NAME)).string);
	}
}

static void start_trace(struct builder *builder)
{
	builder->trace = (struct trace){.exponent = NANO, .base = number_integer(0)};
	builder->events = builder->strangers = 0;
	add_text(&builder->trace, text_of(""));
}

static void free_trace(struct trace *trace)
{
	struct dictionary *dictionaries[] = {&trace->texts,  &trace->categories,
	                                     &trace->chains, &trace->launches,
	                                     &trace->pids,   &trace->thread_keys};

	for (size_t i = 0; i < COUNT_OF(dictionaries); i++)
		dictionary_free(dictionaries[i]);
	free(trace->spans);
	free(trace->processes);
	free(trace->threads);
}

static bool end_trace(struct event_reader *reader)
{
	struct builder *builder = reader->context;
	struct text base = field(builder, FIELD_BASE_NS);

	if (builder->events == 0 && builder->strangers > 0)
		return input_fail(reader->stream.input,
		                  "not a Chrome trace: no object in the list has a ph");
	if (base.size > 0 && !read_time(base, NANO, &builder->trace.base))
		return refuse_time(builder, "baseTimeNanoseconds", base);
	builder->trace.rank = add_text(&builder->trace, field(builder, FIELD_RANK));
	builder->sink->take(builder->sink->context, &builder->trace);
	builder->traces++;
	free_trace(&builder->trace);
	start_trace(builder);
	return true;
}

void traces_read(struct input *input, const struct trace_sink *sink)
{
	struct builder builder = {{take_event, end_trace, &builder}, sink};

	start_trace(&builder);
	if (!events_read(&builder.reader, input) && input->cut && builder.events > 0)
		end_trace(&builder.reader);
	if (builder.traces == 0)
		input_fail(input, "the input is empty");
	free_trace(&builder.trace);
	events_free(&builder.reader);
	buffer_free(&builder.key);
}
