/*
 * A table whose rows each last for some time, such as a DXT trace or a GPU table, as slices in
 * lanes.
 */
#ifndef TSV2TRACE_SPANS_H
#define TSV2TRACE_SPANS_H

#include "common/io/spill_buffer.h"
#include "common/table/table.h"
#include "common/timeline/events.h"

/* A zeroed one is ready. */
struct spans {
	struct span *items;
	size_t count, capacity;
	int64_t earliest;            /* nanoseconds */
	struct dictionary lanes;     /* each is its group's name, a tab and its own */
	struct spill_buffer details; /* the end of each event, from its name on */
};

/* Whether it has `start`, and `end`, `seconds` or `duration`, and is no long table. */
bool spans_fit(struct table *table);

/* Reads and closes the table. `lane_lists` is --group. Bad input ends the program. */
void spans_read(struct spans *spans, struct table *table, const struct strings *lane_lists);

/* Frees them too. */
void spans_write(struct spans *spans, struct events *events);

#endif
