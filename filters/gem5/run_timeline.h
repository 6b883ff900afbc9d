/*
 * The timeline of a gem5 run: the stats that a stat config picks, beside the run's context switches
 * and pictures of the screen. Bad input ends the program, before an encoder has written anything.
 */
#ifndef FILTERS_GEM5_RUN_TIMELINE_H
#define FILTERS_GEM5_RUN_TIMELINE_H

#include "common/timeline/timeline.h"
#include "filters/gem5/charts.h"
#include "filters/gem5/screens.h"
#include "filters/gem5/switches.h"

struct run_options {
	/* From the command line. */
	struct timeline_options timeline;
	const char *config, *system, *tasks, *frames, *names;
	long most_switches;
	bool patterns;

	/* From the filter. */
	bool ends_with_tasks; /* at the last switch, even where --num-events cut none off */
};

struct run_timeline {
	struct timeline timeline;
	struct switches switches;
	struct screens screens; /* none is past the end */
	int64_t end;            /* nanoseconds: of the last thing on it */

	struct stat_config config;
	struct gem5_system system;
};

/* Adds those of timeline.h too. */
void run_add_options(struct command *command, struct run_options *options);

/* With --patterns, this prints them and exits. */
void run_timeline_load(struct run_timeline *run, struct run_options *options, struct strings files);

void run_timeline_free(struct run_timeline *run);

#endif
