/* A lane for each CPU with its tasks as slices, and one that marks the pictures of the screen. */
#ifndef TSV2TRACE_LANES_H
#define TSV2TRACE_LANES_H

#include "common/timeline/timeline.h"
#include "common/timeline/events.h"

void lanes_write(const struct timeline *timeline, struct events *events);

#endif
