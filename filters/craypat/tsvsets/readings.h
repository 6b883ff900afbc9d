/*
 * What one run measured: a small hash table from a metric to the offset of its digits. Each run has
 * its own, which stays in the cache while the run's rows are read or written. A zeroed one is
 * empty.
 */
#ifndef TSVSETS_READINGS_H
#define TSVSETS_READINGS_H

#include <stddef.h>
#include <stdint.h>

enum { READING_METRIC_BITS = 26, READING_OFFSET_BITS = 38 };

__extension__ struct reading {
	uint64_t key : READING_METRIC_BITS; /* the metric plus one; 0 in a free slot */
	uint64_t offset : READING_OFFSET_BITS;
};

struct readings {
	struct reading *slots;
	uint32_t count, slot_count;
};

/* Makes room for `count` readings in all. */
void readings_reserve(struct readings *readings, size_t count);

/* NULL if the run has no such reading. */
struct reading *readings_find(const struct readings *readings, size_t metric);

/* A new reading with a `offset` of 0, or NULL if the run has that metric already. */
struct reading *readings_add(struct readings *readings, size_t metric);

#endif
