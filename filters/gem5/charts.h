/* The counters that a stat config asks for, in its charts. */
#ifndef FILTERS_GEM5_CHARTS_H
#define FILTERS_GEM5_CHARTS_H

#include "common/timeline/counters.h"
#include "filters/gem5/stat_config.h"

/*
 * Set the counters' `cpus` first; it grows if a metric names a later one. Returns, for each entry,
 * whether it matched; the caller frees that.
 */
bool *charts_pick(struct counters *counters, const struct samples *samples,
                  const struct stat_config *config, struct gem5_system *system);

/* The entry that asked for a counter; NULL without a stat config. */
static inline const struct stat_entry *charts_entry(const struct counter *counter)
{
	return counter->origin;
}

#endif
