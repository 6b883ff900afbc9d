/* A track for each series of each counter, grouped by chart. */
#ifndef COMMON_TIMELINE_TRACKS_H
#define COMMON_TIMELINE_TRACKS_H

#include "common/timeline/events.h"
#include "common/timeline/timeline.h"

/* The time of the first event, at the latest. */
int64_t tracks_earliest(struct timeline *timeline, bool as_intervals);

/*
 * Viewers draw a value from its time on. With `as_intervals` each is written at the time of the
 * one before, so that it covers the interval that it was counted in.
 */
void tracks_write(struct timeline *timeline, struct events *events, bool as_intervals);

#endif
