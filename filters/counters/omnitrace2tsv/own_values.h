/*
 * A region's own value: its sum, less the regions inside it that ran on the same thread. A thread
 * that it started has its regions there too, but they are no part of the sum.
 */
#ifndef OMNITRACE2TSV_OWN_VALUES_H
#define OMNITRACE2TSV_OWN_VALUES_H

#include "common/base/dictionary.h"
#include "common/number/number.h"
#include "filters/counters/omnitrace2tsv/timemory.h"

/* The caller numbers regions and metrics. Entries with the same two numbers share a value. */
struct own_key {
	uint64_t region, metric;
};

/* A zeroed one is empty. */
struct own_values {
	struct dictionary keys; /* which number the values */
	struct number *remainders;
	size_t capacity;

	struct dictionary threads;
	struct own_level {
		uint64_t region;
		size_t thread;
	} levels[TIMEMORY_DEPTH_LIMIT]; /* the current path */
	size_t depth;
};

/* False for a peak, a level or a rate, which is no sum of what lies inside. */
bool own_values_apply(const struct timemory_entry *entry);

/* Moves to the entry's region, and returns a number for its thread. Call it for every entry. */
size_t own_values_enter(struct own_values *own, const struct timemory_entry *entry,
                        uint64_t region);

/* Takes a finite sum of the current region, and returns the number of its value. */
size_t own_values_add(struct own_values *own, uint64_t metric, struct number sum);

/* Once all is added. Never below 0, though merged threads can hold more than a region's sum. */
struct number own_values_get(const struct own_values *own, size_t number);

/* Whether its region is on the current path, so that a cut may have taken others inside it. */
bool own_values_is_open(const struct own_values *own, size_t number);

struct own_key own_values_key(const struct own_values *own, size_t number);

void own_values_free(struct own_values *own);

#endif
