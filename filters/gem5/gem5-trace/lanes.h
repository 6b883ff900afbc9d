/* A lane for each CPU with its tasks as slices, and one that marks the pictures of the screen. */
#ifndef GEM5_TRACE_LANES_H
#define GEM5_TRACE_LANES_H

#include "common/timeline/events.h"
#include "filters/gem5/run_timeline.h"

/* The earliest time in the lanes, or `other` if that is earlier. */
int64_t lanes_earliest(const struct run_timeline *run, int64_t other);

void lanes_write(const struct run_timeline *run, struct events *events);

#endif
