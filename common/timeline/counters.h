/* The counters that a timeline draws, each of one or more of a table's metrics. */
#ifndef COMMON_TIMELINE_COUNTERS_H
#define COMMON_TIMELINE_COUNTERS_H

#include "common/timeline/samples.h"

struct counter {
	char *name;         /* of a per-CPU counter, without the CPU */
	const char *labels; /* of its source; "" if there is only one */
	const char *chart;  /* that it is drawn in, or NULL */
	const char *cpu;    /* what its CPUs are called, if it has a series for each; else NULL */
	const void *origin; /* for whoever picked it */

	/* From survey_counters(). */
	const struct metric *model; /* the first that gave it a value, or NULL */
	int decimals;               /* the most that a value needs */
	struct number largest;      /* in magnitude, of its finite values */
	bool falls;                 /* with no reset between */
	bool differenced;
	bool fills_gaps; /* it is 0 in a dump that lacks it */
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

/* Or else add each counter, whose name it takes over, and then its series. */
void counters_add(struct counters *counters, struct counter counter);
void counters_add_series(struct counters *counters, unsigned cpu, uint32_t metric);

void counters_free(struct counters *counters);

#endif
