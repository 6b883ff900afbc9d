/*
 * What the timeline encoders share: their options, and the counters, context switches and screens
 * that those name. share/doc/timelines.md has the rules.
 *
 *	samples      the table's rows, spooled
 *	stat_config  which of them to draw          gem5_system  what is a CPU or an L2 cache
 *	counters     picks and groups them          moments      reads them back, dump by dump
 *	survey       ranges, counts and warnings    switches, screens
 *
 * Bad input ends the program in timeline_load(), so before an encoder has written anything.
 */
#ifndef COMMON_TIMELINE_TIMELINE_H
#define COMMON_TIMELINE_TIMELINE_H

#include "common/timeline/counters.h"
#include "common/timeline/screens.h"
#include "common/timeline/switches.h"

struct timeline_options {
	/* From the command line. */
	struct table_options reading;
	const char *config, *system, *tasks, *frames, *names, *tick_rate;
	struct strings groups;
	long most_switches;
	bool delta, verbose, patterns;

	/* From the filter. */
	bool ends_with_tasks; /* at the last switch, even where --num-events cut none off */
};

struct timeline {
	struct counters counters;
	struct switches switches;
	struct screens screens; /* none is past the end */
	int64_t end;            /* nanoseconds: of the last thing on it */

	struct stat_config config;
	struct gem5_system system;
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

/* With --patterns, this prints them and exits. */
void timeline_load(struct timeline *timeline, struct timeline_options *options,
                   struct strings files);

/* The same in two steps, for an encoder that looks at the header first. The second closes it. */
void timeline_open_table(struct table *table, struct timeline_options *options,
                         struct strings files);
void timeline_load_table(struct timeline *timeline, struct timeline_options *options,
                         struct table *table);

/* Of a switch's or a screen's tick, rounded down. */
int64_t timeline_nanoseconds(const struct timeline *timeline, uint64_t tick);

/*
 * Gives `write` the points in order of time, then of series. It returns false for a value that it
 * cannot encode; those are counted in one warning, which says that `format` cannot hold them.
 */
void timeline_replay(struct timeline *timeline, const char *format,
                     bool (*write)(void *context, const struct point *point), void *context);

void timeline_free(struct timeline *timeline);

#endif
