#include "filters/counters/omnitrace2tsv/tracks.h"

#include "common/base/memory.h"

/* Far more than any tool nests its tracks; it stops a cycle. */
enum { MOST_ANCESTORS = 32 };

void tracks_describe(struct tracks *tracks, const struct descriptor *descriptor)
{
	size_t number = dictionary_add(&tracks->uuids, TEXT_OF_OBJECT(descriptor->uuid));

	tracks->items = grow(tracks->items, &tracks->capacity, number + 1, sizeof *tracks->items);
	struct track *track = &tracks->items[number];
	track->uuid = descriptor->uuid;
	track->is_incremental = descriptor->is_incremental;
	track->multiplier = descriptor->multiplier ? descriptor->multiplier : 1;
	track->parent = descriptor->parent;
	track->own.name = dictionary_add(&tracks->strings, descriptor->name);
	track->own.unit = dictionary_add(&tracks->strings, descriptor->unit);
	track->own.pid = descriptor->pid;
	track->own.tid = descriptor->tid;
	tracks->generation++;
}

static struct track *look_up(struct tracks *tracks, uint64_t uuid)
{
	uint32_t *recent =
		&tracks->recent[uuid * UINT64_C(0x9e3779b97f4a7c15) >> (64 - RECENT_BITS)];

	if (tracks->items && tracks->items[*recent].uuid == uuid)
		return &tracks->items[*recent];
	size_t number = dictionary_find(&tracks->uuids, TEXT_OF_OBJECT(uuid));
	if (number == DICTIONARY_ABSENT)
		return NULL;
	*recent = (uint32_t)number;
	return &tracks->items[number];
}

static size_t number_counter(struct tracks *tracks, const struct track *track)
{
	struct counter counter = track->own;

	for (int i = 0; i < MOST_ANCESTORS && counter.pid == 0 && track->parent != 0; i++) {
		track = look_up(tracks, track->parent);
		if (!track)
			break;
		counter.pid = track->own.pid;
		counter.tid = track->own.tid;
	}
	return dictionary_add(&tracks->counters, TEXT_OF_OBJECT(counter));
}

struct track *tracks_find(struct tracks *tracks, uint64_t uuid)
{
	struct track *track = look_up(tracks, uuid);

	if (track && track->generation != tracks->generation) {
		track->counter = number_counter(tracks, track);
		track->generation = tracks->generation;
	}
	return track;
}

struct counter tracks_counter(const struct tracks *tracks, size_t number)
{
	struct counter counter;

	memcpy(&counter, dictionary_key(&tracks->counters, number).data, sizeof counter);
	return counter;
}

void tracks_free(struct tracks *tracks)
{
	dictionary_free(&tracks->uuids);
	dictionary_free(&tracks->strings);
	dictionary_free(&tracks->counters);
	free(tracks->items);
}
