/*
 * The counters of a long table over time, for the commands that draw them. share/doc/timelines.md
 * has the rules.
 *
 *	samples   the table's rows, spooled      moments  reads them back, a time at a time
 *	counters  what is drawn of them          survey   their ranges, and what to warn of
 *	events    Trace Event JSON               tracks   the counters in that format
 *
 * Call timeline_open_table() and timeline_read(), pick the counters, and call timeline_survey().
 * Bad input ends the program in one of those, so before an encoder has written anything.
 */
#ifndef COMMON_TIMELINE_TIMELINE_H
#define COMMON_TIMELINE_TIMELINE_H

#include "common/timeline/counters.h"

struct timeline_options {
	/* From the command line. */
	struct table_options reading;
	const char *tick_rate;
	struct strings groups;
	bool delta, verbose;

	/* From the filter. A count that a dump lacks is 0 in any case. */
	bool fills_ratios;
};

/* Zero it, and set the samples' `keeps` if only some metrics are wanted. */
struct timeline {
	struct counters counters;
	struct samples samples;
	uint64_t tick_rate;
	uint64_t last_sample; /* the latest time to use, as the samples count it */
};

/* One value of one series: finite, infinite or nan. */
struct point {
	int64_t time;  /* nanoseconds */
	int64_t start; /* of the interval that ends then; the same, if that is not known */
	const struct series *series;
	const struct counter *counter;
	struct number value;
};

void timeline_add_options(struct command *command, struct timeline_options *options);

void timeline_open_table(struct table *table, struct timeline_options *options,
                         struct strings files);

/* Reads the samples, and closes the table. */
void timeline_read(struct timeline *timeline, const struct timeline_options *options,
                   struct table *table);

/* Returns how many moments are later than `last_sample`. */
uint64_t timeline_survey(struct timeline *timeline, const struct timeline_options *options);

/* Of a tick, and of a time as the samples count it. Both round down. */
int64_t timeline_nanoseconds(const struct timeline *timeline, uint64_t tick);
int64_t timeline_sample_nanoseconds(const struct timeline *timeline, uint64_t time);

/*
 * Gives `write` the points in order of time, then of series. It returns false for a value that it
 * cannot encode; those are counted in one warning, which says that `format` cannot hold them.
 */
void timeline_replay(struct timeline *timeline, const char *format,
                     bool (*write)(void *context, const struct point *point), void *context);

void timeline_free(struct timeline *timeline);

#endif
