#include "filters/counters/omnitrace2tsv/packet.h"

#include "common/base/memory.h"

/* The numbers are those of protos/perfetto/trace/ in Perfetto's source. */
enum {
	PACKET_SNAPSHOT = BYTES_FIELD(6),
	PACKET_TIMESTAMP = VARINT_FIELD(8),
	PACKET_SEQUENCE = VARINT_FIELD(10),
	PACKET_EVENT = BYTES_FIELD(11),
	PACKET_FLAGS = VARINT_FIELD(13),
	PACKET_STATE_CLEARED = VARINT_FIELD(41), /* what the flag was before */
	PACKET_LOSS = VARINT_FIELD(42),
	PACKET_DEFLATED = BYTES_FIELD(50),
	PACKET_CLOCK = VARINT_FIELD(58),
	PACKET_DEFAULTS = BYTES_FIELD(59),
	PACKET_DESCRIPTOR = BYTES_FIELD(60),
	PACKET_ZSTD = BYTES_FIELD(133),
	FLAG_STATE_CLEARED = 1,

	EVENT_TYPE = VARINT_FIELD(9),
	EVENT_TRACK = VARINT_FIELD(11),
	EVENT_INTEGER = VARINT_FIELD(30),
	EVENT_REAL = FIXED64_FIELD(44),
	TYPE_COUNTER = 4,

	/* Lists, packed or not, so these are bare numbers. */
	RIDER_INTEGERS = 12,
	RIDER_INTEGER_TRACKS = 31,
	RIDER_REAL_TRACKS = 45,
	RIDER_REALS = 46,

	DESCRIPTOR_UUID = VARINT_FIELD(1),
	DESCRIPTOR_NAME = BYTES_FIELD(2),
	DESCRIPTOR_PROCESS = BYTES_FIELD(3),
	DESCRIPTOR_THREAD = BYTES_FIELD(4),
	DESCRIPTOR_PARENT = VARINT_FIELD(5),
	DESCRIPTOR_COUNTER = BYTES_FIELD(8),
	DESCRIPTOR_STATIC_NAME = BYTES_FIELD(10),
	OWNER_PID = VARINT_FIELD(1),
	OWNER_TID = VARINT_FIELD(2),

	COUNTER_BUILTIN = VARINT_FIELD(1),
	COUNTER_UNIT = VARINT_FIELD(3),
	COUNTER_MULTIPLIER = VARINT_FIELD(4),
	COUNTER_INCREMENTAL = VARINT_FIELD(5),
	COUNTER_UNIT_NAME = BYTES_FIELD(6),

	CLOCK_ID = VARINT_FIELD(1),
	CLOCK_NOW = VARINT_FIELD(2),
	CLOCK_INCREMENTAL = VARINT_FIELD(3),
	CLOCK_UNIT = VARINT_FIELD(4),
};

bool packet_decode(struct text message, struct packet *packet)
{
	*packet = (struct packet){0};
	for (struct field field = {0}; take_field(&message, &field);)
		switch (field.tag) {
		case PACKET_TIMESTAMP:
			packet->timestamp = field.integer;
			packet->has_timestamp = true;
			break;
		case PACKET_CLOCK:
			packet->clock = (uint32_t)field.integer;
			break;
		case PACKET_SEQUENCE:
			packet->sequence = (uint32_t)field.integer;
			break;
		case PACKET_FLAGS:
		case PACKET_STATE_CLEARED:
			packet->resets_state |= (field.integer & FLAG_STATE_CLEARED) != 0;
			break;
		case PACKET_LOSS:
			packet->follows_loss = field.integer != 0;
			break;
		case PACKET_EVENT:
			packet->event = field.bytes;
			break;
		case PACKET_DESCRIPTOR:
			packet->descriptor = field.bytes;
			break;
		case PACKET_DEFAULTS:
			packet->defaults = field.bytes;
			break;
		case PACKET_SNAPSHOT:
			packet->snapshot = field.bytes;
			break;
		case PACKET_DEFLATED:
		case PACKET_ZSTD:
			packet->is_compressed = true;
			break;
		}
	return message.size == 0;
}

bool event_decode(struct text message, struct event *event)
{
	*event = (struct event){0};
	for (struct field field = {0}; take_field(&message, &field);)
		if (field.tag == EVENT_TYPE) {
			event->is_counter = field.integer == TYPE_COUNTER;
		} else if (field.tag == EVENT_TRACK) {
			event->track = field.integer;
			event->has_track = true;
		} else if (field.tag == EVENT_INTEGER || field.tag == EVENT_REAL) {
			event->value = field.integer;
			event->has_integer = field.tag == EVENT_INTEGER;
			event->has_real = field.tag == EVENT_REAL;
		} else if (field.tag >> 3 == RIDER_INTEGERS || field.tag >> 3 == RIDER_REALS) {
			event->has_riders = true;
		}
	return message.size == 0;
}

static bool add_rider(struct rider_list *list, uint64_t item)
{
	if (list->count == MOST_RIDERS)
		return false;
	list->items[list->count++] = item;
	return true;
}

static bool add_riders(struct rider_list *list, struct field field)
{
	bool are_reals = field.tag >> 3 == RIDER_REALS;
	uint64_t item;

	if ((field.tag & 7) != WIRE_BYTES)
		return add_rider(list, field.integer);
	while (are_reals ? take_fixed64(&field.bytes, &item) : take_varint(&field.bytes, &item))
		if (!add_rider(list, item))
			return false;
	return field.bytes.size == 0;
}

bool riders_decode(struct text event, struct riders *riders)
{
	bool whole = true;

	*riders = (struct riders){0};
	for (struct field field = {0}; whole && take_field(&event, &field);) {
		uint64_t number = field.tag >> 3;

		if (number == RIDER_INTEGER_TRACKS || number == RIDER_REAL_TRACKS)
			whole = add_riders(&riders->tracks[number == RIDER_REAL_TRACKS], field);
		else if (number == RIDER_INTEGERS || number == RIDER_REALS)
			whole = add_riders(&riders->values[number == RIDER_REALS], field);
	}
	return whole && event.size == 0;
}

/* The defaults have the field numbers of what they are defaults for. */
bool defaults_decode(struct text message, struct defaults *defaults)
{
	struct packet packet;
	struct event event;

	if (!packet_decode(message, &packet) || !event_decode(packet.event, &event))
		return false;
	defaults->clock = packet.clock;
	defaults->track = event.track;
	return riders_decode(packet.event, &defaults->riders);
}

static bool decode_owner(struct text message, struct descriptor *descriptor)
{
	for (struct field field = {0}; take_field(&message, &field);)
		if (field.tag == OWNER_PID)
			descriptor->pid = (int32_t)field.integer;
		else if (field.tag == OWNER_TID)
			descriptor->tid = (int32_t)field.integer;
	return message.size == 0;
}

static bool decode_counter(struct text message, struct descriptor *descriptor)
{
	static const char *const builtins[] = {"", "thread_time", "thread_instruction_count"};
	static const char *const units[] = {"", "ns", "count", "bytes"};

	for (struct field field = {0}; take_field(&message, &field);)
		if (field.tag == COUNTER_UNIT_NAME)
			descriptor->unit = field.bytes;
		else if (field.tag == COUNTER_UNIT && field.integer < COUNT_OF(units) &&
		         descriptor->unit.size == 0)
			descriptor->unit = text_of(units[field.integer]);
		else if (field.tag == COUNTER_BUILTIN && field.integer < COUNT_OF(builtins) &&
		         descriptor->name.size == 0)
			descriptor->name = text_of(builtins[field.integer]);
		else if (field.tag == COUNTER_MULTIPLIER)
			descriptor->multiplier = (int64_t)field.integer;
		else if (field.tag == COUNTER_INCREMENTAL)
			descriptor->is_incremental = field.integer != 0;
	return message.size == 0;
}

bool descriptor_decode(struct text message, struct descriptor *descriptor)
{
	bool whole = true;

	*descriptor = (struct descriptor){.name = text_of(""), .unit = text_of("")};
	for (struct field field = {0}; whole && take_field(&message, &field);)
		if (field.tag == DESCRIPTOR_UUID)
			descriptor->uuid = field.integer;
		else if (field.tag == DESCRIPTOR_PARENT)
			descriptor->parent = field.integer;
		else if (field.tag == DESCRIPTOR_NAME || field.tag == DESCRIPTOR_STATIC_NAME)
			descriptor->name = field.bytes;
		else if (field.tag == DESCRIPTOR_PROCESS || field.tag == DESCRIPTOR_THREAD)
			whole = decode_owner(field.bytes, descriptor);
		else if (field.tag == DESCRIPTOR_COUNTER)
			whole = decode_counter(field.bytes, descriptor);
	return whole && message.size == 0;
}

bool clock_decode(struct text message, struct clock *clock)
{
	*clock = (struct clock){.nanoseconds_per_unit = 1};
	for (struct field field = {0}; take_field(&message, &field);)
		if (field.tag == CLOCK_ID)
			clock->id = (uint32_t)field.integer;
		else if (field.tag == CLOCK_NOW)
			clock->now = field.integer;
		else if (field.tag == CLOCK_INCREMENTAL)
			clock->is_incremental = field.integer != 0;
		else if (field.tag == CLOCK_UNIT && field.integer > 0)
			clock->nanoseconds_per_unit = field.integer;
	return message.size == 0;
}
