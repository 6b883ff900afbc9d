/*
 * The rows of a long table that has `tick` or `time`. They are spooled, since neither the counters
 * nor their scales are known before the last row, and are then read back in order of time.
 */
#ifndef COMMON_TIMELINE_SAMPLES_H
#define COMMON_TIMELINE_SAMPLES_H

#include "common/table/table.h"
#include "common/timeline/stat_config.h"

#define NO_METRIC UINT32_MAX

/* The globals that samples_read() looks for, as an extractor's -m. Every dump has finalTick. */
#define SAMPLES_GLOBALS "^(sim_ticks|simTicks|sim_freq|simFreq|final_tick|finalTick)$"

/* A metric of one source, in one unit. Its strings are text, not cells. */
struct metric {
	char *name, *unit, *description;
	uint32_t source;
	bool kept; /* its values are spooled */
};

struct sample {
	struct number value; /* missing if the metric is not kept: the dump was there, no more */
	uint64_t time;       /* ticks, or nanoseconds from a `time` column */
	uint32_t dump, metric;
};

/* Set the first two fields and zero the rest. */
struct samples {
	const struct stat_config *config; /* keeps what it wants; with no entries, everything */
	struct strings group;             /* the columns that tell sources apart, if chosen */

	bool in_ticks;
	bool in_dumps;      /* a metric that a time lacks is then 0, as gem5 leaves out zeros */
	uint64_t tick_rate; /* from simFreq, or 0 */
	uint64_t latest;    /* of all times */
	uint64_t rows, timeless_rows;

	struct dictionary keys; /* numbers the metrics */
	struct metric *metrics;
	struct dictionary sources; /* each a row of cells, under `source_columns` */
	struct dictionary source_columns;

	size_t capacity;
	struct output spool;
	struct sample last;
	bool unordered;
};

static inline bool metric_is_span(const struct metric *metric)
{
	return strcmp(metric->name, "simTicks") == 0 || strcmp(metric->name, "sim_ticks") == 0;
}

/* Reads the rest of the table's current file. False if its input has failed. */
bool samples_read(struct samples *samples, struct table *table);

/* Call once, after the last file. A table that was not in order of time is sorted in memory. */
void samples_sort(struct samples *samples);

/* Copies up to `count` samples, from number `first` on, and returns how many. */
size_t samples_fetch(struct samples *samples, uint64_t first, struct sample *to, size_t count);

/* "place=cpu0 run=2" for each source, from the columns that differ. Free each, and the array. */
char **samples_labels(const struct samples *samples);

void samples_free(struct samples *samples);

#endif
