/*
 * The rows of a long table that has `tick` or `time`. They are spooled, since neither the counters
 * nor their scales are known before the last row, and are then read back in order of time.
 */
#ifndef COMMON_TIMELINE_SAMPLES_H
#define COMMON_TIMELINE_SAMPLES_H

#include "common/io/spill_buffer.h"
#include "common/number/unit.h"
#include "common/table/table.h"

#define NO_METRIC UINT32_MAX

/* A metric of one source, in one kind of unit. Its strings are text, not cells. */
struct metric {
	char *name, *description;
	struct unit_mix mix; /* its values are read back in this unit */
	uint32_t source;
	bool kept; /* its values are spooled */
};

/* A metric in one spelling of its unit. */
struct metric_spelling {
	uint32_t metric;
	const struct unit *unit;
};

struct sample {
	struct number value; /* missing if the metric is not kept: the dump was there, no more */
	uint64_t time;       /* ticks, or nanoseconds from a `time` column */
	uint32_t dump, metric;
};

/* Set the first three fields and zero the rest. */
struct samples {
	bool (*keeps)(const void *context, struct text metric); /* NULL keeps every metric */
	const void *context;
	struct strings group; /* the columns that tell sources apart, if chosen */

	bool in_ticks;
	bool in_dumps;      /* each time is then a dump of all metrics, but for some that are 0 */
	uint64_t tick_rate; /* from simFreq, or 0 */
	uint64_t earliest, latest; /* of all times */
	uint64_t rows, timeless_rows;

	struct metric *metrics;
	size_t count;
	struct dictionary sources; /* each a row of cells, under `source_columns` */
	struct dictionary source_columns;

	struct dictionary metric_keys, spelling_keys;
	struct metric_spelling *spellings; /* until they are fetched, samples count by these */
	size_t capacity, spelling_capacity;
	struct spill_buffer spool;
	struct sample last;
	bool unordered;
};

static inline const char *metric_unit(const struct metric *metric)
{
	return unit_name(metric->mix.unit).data;
}

/* Whether it gives the ticks since the counts were last reset. */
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
