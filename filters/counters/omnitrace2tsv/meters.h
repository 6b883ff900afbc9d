/* The energy meters of one input, and for each the one series of readings that gets rows. */
#ifndef OMNITRACE2TSV_METERS_H
#define OMNITRACE2TSV_METERS_H

#include "common/base/dictionary.h"
#include "common/io/input.h"
#include "filters/counters/cover.h"

#define NO_METER SIZE_MAX

/* One event, as one thread saw it. The caller numbers series and processes. */
struct meter_series {
	size_t number, process;
	struct cover cover;
};

/* A zeroed one is empty. */
struct meters {
	struct dictionary keys;
	struct meter {
		bool is_read;
		struct meter_series best;
	} * items;
	size_t capacity;
	bool is_shared_by_processes;
};

/* The number of the meter that an event reads at a place, or NO_METER if it counts no energy. */
size_t meters_find(struct meters *meters, struct text name, struct text place);

/* Of equal covers, the first one offered stays. */
void meters_offer(struct meters *meters, size_t number, struct meter_series series);

static inline bool meters_chose(const struct meters *meters, size_t meter, size_t series)
{
	return meters->items[meter].best.number == series;
}

/* Warns if several processes were taken to be on one node. Call it after the last offer. */
void meters_warn(const struct meters *meters, struct input *input);

void meters_free(struct meters *meters);

#endif
