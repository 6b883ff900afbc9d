#include "filters/counters/omnitrace2tsv/trace.h"

#include "common/base/memory.h"

enum { TRACE_PACKET = BYTES_FIELD(1) };

/* Clocks with these ids belong to one sequence. Perfetto's library uses two of them. */
enum { FIRST_OWN_CLOCK = 64, LAST_OWN_CLOCK = 127, MOST_OWN_CLOCKS = 4 };

/* The packets of one writing thread, each of which may lean on those before it. */
struct sequence {
	uint32_t id;
	uint64_t epoch;  /* changes when its state is reset */
	uint64_t losses; /* how often packets of it were lost */
	bool has_events;
	struct defaults defaults;
	struct clock clocks[MOST_OWN_CLOCKS];
	size_t clock_count;
};

static bool malformed(struct trace *trace, const char *what)
{
	return input_fail(trace->input,
	                  "%s at byte %llu: the trace is damaged, or this is no Perfetto trace",
	                  what, (unsigned long long)trace->offset);
}

static struct sequence *find_sequence(struct trace *trace, uint32_t id)
{
	if (trace->current && trace->current->id == id)
		return trace->current;
	size_t number = dictionary_add(&trace->sequence_ids, TEXT_OF_OBJECT(id));
	trace->sequences = grow(trace->sequences, &trace->sequence_capacity, number + 1,
	                        sizeof *trace->sequences);
	trace->current = &trace->sequences[number];
	trace->current->id = id;
	return trace->current;
}

/* Clocks. */

static bool is_own_clock(uint32_t id)
{
	return id >= FIRST_OWN_CLOCK && id <= LAST_OWN_CLOCK;
}

static struct clock *find_clock(struct sequence *sequence, uint32_t id)
{
	for (size_t i = 0; i < sequence->clock_count; i++)
		if (sequence->clocks[i].id == id)
			return &sequence->clocks[i];
	return NULL;
}

static bool set_clocks(struct sequence *sequence, struct text snapshot)
{
	for (struct field field = {0}; take_field(&snapshot, &field);) {
		struct clock clock = {0};

		if (field.tag == SNAPSHOT_CLOCK && !clock_decode(field.bytes, &clock))
			return false;
		struct clock *slot = find_clock(sequence, clock.id);
		if (!slot && is_own_clock(clock.id) && sequence->clock_count < MOST_OWN_CLOCKS)
			slot = &sequence->clocks[sequence->clock_count++];
		if (slot)
			*slot = clock;
	}
	return snapshot.size == 0;
}

/* Every packet must come through here, since each one moves an incremental clock. */
static bool tell_time(struct sequence *sequence, const struct packet *packet, uint64_t *time)
{
	uint32_t id = packet->clock ? packet->clock : sequence->defaults.clock;

	*time = packet->timestamp;
	if (!packet->has_timestamp || !is_own_clock(id))
		return packet->has_timestamp;
	struct clock *clock = find_clock(sequence, id);
	if (!clock)
		return false;
	if (clock->is_incremental)
		*time = clock->now += packet->timestamp;
	return !__builtin_mul_overflow(*time, clock->nanoseconds_per_unit, time);
}

/* Counter values. */

static void add_up(struct track *track, const struct sequence *sequence,
                   struct trace_sample *sample)
{
	if (track->epoch != sequence->epoch) {
		track->epoch = sequence->epoch;
		track->integer_total = 0;
		track->real_total = 0;
	}
	if (sample->is_real)
		sample->real = track->real_total += sample->real;
	else
		sample->integer = (int64_t)(track->integer_total += (uint64_t)sample->integer);
}

/* `sample` has its time and type already. */
static void take_value(struct trace *trace, uint64_t uuid, uint64_t bits,
                       struct trace_sample *sample)
{
	struct track *track = tracks_find(&trace->tracks, uuid);
	const struct sequence *sequence = trace->current;

	if (!track) {
		trace->strays++;
		return;
	}
	sample->counter = track->counter;
	sample->integer = (int64_t)bits;
	memcpy(&sample->real, &bits, sizeof bits);
	if (track->is_incremental)
		add_up(track, sequence, sample);
	if (sample->is_real)
		sample->real *= (double)track->multiplier;
	else
		sample->integer *= track->multiplier;

	sample->follows_loss = track->writer == sequence->id && track->losses < sequence->losses;
	track->writer = sequence->id;
	track->losses = sequence->losses;
	trace->take(trace->context, sample);
}

static bool take_riders(struct trace *trace, struct text event, struct trace_sample *sample)
{
	struct riders riders;

	if (!riders_decode(event, &riders))
		return false;
	for (size_t type = 0; type < 2; type++) {
		const struct rider_list *values = &riders.values[type];
		const struct rider_list *tracks =
			riders.tracks[type].count > 0
				? &riders.tracks[type]
				: &trace->current->defaults.riders.tracks[type];

		sample->is_real = type == 1;
		for (size_t i = 0; i < values->count; i++)
			if (i < tracks->count)
				take_value(trace, tracks->items[i], values->items[i], sample);
			else
				trace->strays++;
	}
	return true;
}

static bool take_event(struct trace *trace, struct text message, struct trace_sample *sample)
{
	struct event event;

	trace->current->has_events = true;
	if (!event_decode(message, &event))
		return false;
	sample->is_real = event.has_real;
	if (event.is_counter && (event.has_integer || event.has_real))
		take_value(trace, event.has_track ? event.track : trace->current->defaults.track,
		           event.value, sample);
	return !event.has_riders || take_riders(trace, message, sample);
}

/* Packets. */

static bool update_sequence(struct trace *trace, const struct packet *packet)
{
	struct sequence *sequence = find_sequence(trace, packet->sequence);

	if (packet->resets_state) {
		sequence->epoch = ++trace->epochs;
		sequence->defaults = (struct defaults){0};
	} else if (packet->follows_loss && sequence->has_events) {
		/* A first packet has that mark with nothing lost, and it resets the state. */
		sequence->losses++;
		sequence->clock_count = 0;
		trace->losses++;
	}
	return (!packet->defaults.data || defaults_decode(packet->defaults, &sequence->defaults)) &&
	       (!packet->snapshot.data || set_clocks(sequence, packet->snapshot));
}

static bool take_packet(struct trace *trace, struct text message)
{
	struct packet packet;
	struct descriptor descriptor;
	struct trace_sample sample;

	if (!packet_decode(message, &packet) || !update_sequence(trace, &packet))
		return false;
	if (packet.is_compressed)
		return input_fail(trace->input, "the packets are compressed; unpack them with "
		                                "Perfetto's 'traceconv decompress_packets'");
	if (packet.snapshot.data)
		return true; /* which has just set the clocks */
	if (packet.descriptor.data) {
		if (!descriptor_decode(packet.descriptor, &descriptor))
			return false;
		tracks_describe(&trace->tracks, &descriptor);
	}
	sample.has_time = tell_time(trace->current, &packet, &sample.nanoseconds);
	return !packet.event.data || take_event(trace, packet.event, &sample);
}

/*
 * Reads the packets that are whole in `*rest`, and takes them off it. Returns how many bytes the
 * next one needs, at least.
 */
static size_t take_packets(struct trace *trace, struct text *rest)
{
	while (rest->size > 0 && !trace->input->failure) {
		struct text body = text_after(*rest, 1);
		uint64_t size = 0;

		if (rest->data[0] == 0) {
			/* omnitrace writes one after what it read back from its temporary file. */
		} else if (rest->data[0] != TRACE_PACKET) {
			malformed(trace, "no packet starts");
		} else if (!take_varint(&body, &size)) {
			if (body.size < VARINT_MOST_BYTES)
				return rest->size + 1;
			malformed(trace, "a packet with no length");
			break;
		} else if (size > PACKET_LIMIT) {
			malformed(trace, "a packet over the limit of 64 MiB");
			break;
		} else if (size > body.size) {
			return rest->size - body.size + size;
		} else if (!take_packet(trace, (struct text){body.data, size})) {
			malformed(trace, "a malformed packet");
		}
		trace->offset += rest->size - body.size + size;
		*rest = text_after(body, size);
	}
	return 1;
}

static void warn_of_gaps(struct trace *trace)
{
	if (trace->losses > 0)
		input_warn(trace->input,
		           "packets were lost in %llu place(s); raise "
		           "OMNITRACE_PERFETTO_BUFFER_SIZE_KB",
		           (unsigned long long)trace->losses);
	if (trace->strays > 0)
		input_warn(trace->input,
		           "left out %llu value(s) whose track was not described before",
		           (unsigned long long)trace->strays);
}

void trace_read(struct trace *trace)
{
	struct text rest;

	for (size_t needed = 1; (rest = input_peek(trace->input, needed)).size >= needed;) {
		size_t size = rest.size;

		needed = take_packets(trace, &rest);
		input_skip(trace->input, size - rest.size);
	}
	if (rest.size > 0)
		input_fail_cut(trace->input, "the trace stops inside the packet at byte %llu",
		               (unsigned long long)trace->offset);
	if (!trace->input->failure || trace->input->cut)
		warn_of_gaps(trace);
}

bool trace_is_next(struct input *input)
{
	enum { ENOUGH = 256 };
	struct text start = input_peek(input, 1);

	if (start.size == 0 || (start.data[0] != TRACE_PACKET && start.data[0] != 0))
		return false;
	/* Peeking past the end of a cut gzip would fail the input before any of it is read. */
	for (size_t i = 0; i < ENOUGH && i < (start = input_peek(input, i + 1)).size; i++)
		if ((uint8_t)start.data[i] < ' ' && !memchr("\t\n\r\033", start.data[i], 4))
			return true;
	return false;
}

void trace_free(struct trace *trace)
{
	tracks_free(&trace->tracks);
	dictionary_free(&trace->sequence_ids);
	free(trace->sequences);
}
