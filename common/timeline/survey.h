/* A first pass over the samples: what each counter's values are like, and what to warn of. */
#ifndef COMMON_TIMELINE_SURVEY_H
#define COMMON_TIMELINE_SURVEY_H

#include "common/timeline/counters.h"

/*
 * Fills in the counters from the moments up to the time `end`, and returns how many are later.
 * With `delta`, it marks the counts among them as `differenced`. With `fills_ratios`, every counter
 * is 0 in a dump that lacks it, and not only the counts.
 */
uint64_t survey_counters(struct counters *counters, struct samples *samples, uint64_t end,
                         bool delta, bool fills_ratios);

/* Adds the counter's name to a list for a message. */
void counter_list(struct dictionary *list, const struct counter *counter);

#endif
