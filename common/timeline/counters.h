/* Picking counters out of a table's metrics, and grouping them into charts. */
#ifndef COMMON_TIMELINE_COUNTERS_H
#define COMMON_TIMELINE_COUNTERS_H

#include "common/timeline/samples.h"

struct counter {
	const struct stat_entry *entry; /* NULL without a stat config */
	char *name;                     /* of a per-CPU counter, without the CPU */
	const char *labels;             /* of its source; "" if there is only one */
	bool per_cpu;

	/* From survey_counters(). */
	const struct metric *model; /* the first that gave it a value, or NULL */
	int decimals;               /* the most that a value needs */
	struct number largest;      /* in magnitude, of its finite values */
	bool falls;                 /* with no reset between */
	bool differenced;
};

/* A counter on one CPU, or the whole of any other. */
struct series {
	uint32_t counter, cpu;
	uint32_t metric; /* NO_METRIC if the table has none for it */
};

/* The series are in order of counter, then of CPU. */
struct counters {
	struct counter *items;
	struct series *series;
	size_t count, series_count;
	unsigned cpus;

	size_t capacity, series_capacity;
	char **labels;
	size_t label_count;
};

/* A counter for each metric. */
void counters_pick_all(struct counters *counters, const struct samples *samples);

/*
 * The counters of the samples' stat config. Set `cpus` first; it grows if a metric names a later
 * one. Returns, for each entry, whether it matched; the caller frees that.
 */
bool *counters_pick(struct counters *counters, const struct samples *samples,
                    struct gem5_system *system);

void counters_free(struct counters *counters);

#endif
