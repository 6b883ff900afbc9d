#include "filters/craypat/tsvsets/readings.h"

#include "common/base/memory.h"
#include "common/base/report.h"

enum { MOST_METRICS = (1 << READING_METRIC_BITS) - 1 };

/* The golden ratio spreads consecutive numbers evenly, so the table may be four fifths full. */
static size_t slots_for(size_t count)
{
	return count + count / 4 + 1;
}

/* The slot that holds `key`, or the free one where it belongs. */
static struct reading *probe(const struct readings *readings, size_t key)
{
	size_t at = (size_t)((uint32_t)key * 0x9e3779b9U) * readings->slot_count >> 32;

	while (readings->slots[at].key != key && readings->slots[at].key != 0)
		at = at + 1 < readings->slot_count ? at + 1 : 0;
	return &readings->slots[at];
}

void readings_reserve(struct readings *readings, size_t count)
{
	struct readings old = *readings;

	if (slots_for(count) <= old.slot_count)
		return;
	readings->slot_count = (uint32_t)slots_for(count);
	readings->slots = allocate(readings->slot_count, sizeof *readings->slots);
	for (size_t i = 0; i < old.slot_count; i++)
		if (old.slots[i].key != 0)
			*probe(readings, old.slots[i].key) = old.slots[i];
	free(old.slots);
}

struct reading *readings_find(const struct readings *readings, size_t metric)
{
	if (readings->count == 0 || metric >= MOST_METRICS)
		return NULL;
	struct reading *slot = probe(readings, metric + 1);
	return slot->key != 0 ? slot : NULL;
}

struct reading *readings_add(struct readings *readings, size_t metric)
{
	if (metric >= MOST_METRICS)
		die("more than %d different metrics", MOST_METRICS);
	if (slots_for(readings->count + 1) > readings->slot_count)
		readings_reserve(readings, readings->count + readings->count / 2 + 4);
	struct reading *slot = probe(readings, metric + 1);
	if (slot->key != 0)
		return NULL;
	slot->key = (metric + 1) & MOST_METRICS;
	readings->count++;
	return slot;
}
