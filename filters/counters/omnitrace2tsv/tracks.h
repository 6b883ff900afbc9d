/* The tracks of a trace by their uuids, and the counters that they stand for. */
#ifndef OMNITRACE2TSV_TRACKS_H
#define OMNITRACE2TSV_TRACKS_H

#include "common/base/dictionary.h"
#include "filters/counters/omnitrace2tsv/packet.h"

/* A name in a process. Joined traces may use one uuid for several, one after another. */
struct counter {
	size_t name, unit; /* keys of tracks.strings */
	int32_t pid, tid;  /* 0 if unknown */
};

struct track {
	uint64_t uuid;
	bool is_incremental;
	int64_t multiplier;
	uint64_t parent;
	struct counter own; /* before any parent is asked for its pid */

	size_t counter;      /* numbered from 0 in order of first use */
	uint64_t generation; /* in which `counter` was found */

	/* For the reader: where it was last written, and an incremental counter's total. */
	uint32_t writer; /* a sequence */
	uint64_t epoch, losses;
	uint64_t integer_total;
	double real_total;
};

enum { RECENT_BITS = 8, RECENT_TRACKS = 1 << RECENT_BITS };

/* A zeroed one is empty and ready. */
struct tracks {
	struct dictionary uuids, strings, counters;
	struct track *items;
	size_t capacity;
	uint64_t generation;
	uint32_t recent[RECENT_TRACKS]; /* numbers of tracks, by a few bits of their uuids */
};

void tracks_describe(struct tracks *tracks, const struct descriptor *descriptor);

/* The track, with its `counter` up to date; NULL if nothing has described it. */
struct track *tracks_find(struct tracks *tracks, uint64_t uuid);

struct counter tracks_counter(const struct tracks *tracks, size_t number);

void tracks_free(struct tracks *tracks);

#endif
