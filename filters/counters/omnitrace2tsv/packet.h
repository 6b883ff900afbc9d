/*
 * The parts of Perfetto's messages that bear on counters. Each function fills its structure from
 * one message, and is false if that is malformed. An embedded message that is absent has NULL data.
 */
#ifndef OMNITRACE2TSV_PACKET_H
#define OMNITRACE2TSV_PACKET_H

#include "common/format/protobuf.h"

struct packet {
	uint64_t timestamp;
	uint32_t clock; /* 0 for the sequence's default */
	uint32_t sequence;
	bool has_timestamp, resets_state, follows_loss, is_compressed;
	struct text event, descriptor, defaults, snapshot;
};

bool packet_decode(struct text message, struct packet *packet);

struct event {
	bool is_counter, has_track, has_integer, has_real;
	bool has_riders; /* values of other counters; see riders_decode() */
	uint64_t track;
	uint64_t value; /* the bits of an int64_t or a double */
};

bool event_decode(struct text message, struct event *event);

/* Perfetto allows an event eight riders of each type. */
enum { MOST_RIDERS = 8 };

struct rider_list {
	uint64_t items[MOST_RIDERS];
	size_t count;
};

/* The first of each pair is for integers, and the second for doubles. */
struct riders {
	struct rider_list tracks[2], values[2];
};

bool riders_decode(struct text event, struct riders *riders);

struct defaults {
	uint32_t clock;
	uint64_t track;
	struct riders riders;
};

bool defaults_decode(struct text message, struct defaults *defaults);

struct descriptor {
	uint64_t uuid, parent;
	int32_t pid, tid; /* 0 if not given */
	struct text name, unit;
	int64_t multiplier; /* 0 if not given */
	bool is_incremental;
};

bool descriptor_decode(struct text message, struct descriptor *descriptor);

struct clock {
	uint32_t id;
	bool is_incremental;
	uint64_t now, nanoseconds_per_unit;
};

/* One clock of a snapshot, whose field this is. */
enum { SNAPSHOT_CLOCK = BYTES_FIELD(1) };
bool clock_decode(struct text message, struct clock *clock);

#endif
