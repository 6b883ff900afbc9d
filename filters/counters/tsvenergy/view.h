/*
 * A view is one series of readings of a meter: one event, as one thread of one process saw it in
 * one run. Many views may show the same meter.
 */
#ifndef TSVENERGY_VIEW_H
#define TSVENERGY_VIEW_H

#include "common/base/dictionary.h"
#include "common/number/sum.h"
#include "filters/counters/event.h"

struct sample {
	int64_t time; /* nanoseconds */
	double value; /* joules in the interval, or a gauge's watts; nan if unknown */
};

#define NO_GROUP SIZE_MAX

/* What figures.c needs of a sample, to cut a view into slices. */
struct mark {
	int64_t start, time; /* the start is that of an interval which ends at the time */
	size_t group;        /* NO_GROUP for a row that a condition leaves out */
	struct number value;
};

struct interval {
	int64_t start, end;
	struct number joules;
	double peak_joules; /* as many as surely fell between those times */
};

/* Fill in the first two paragraphs, and zero the rest. */
struct view {
	size_t group, step, run, node, process, metric; /* numbers; see struct ledger */
	size_t thread;                                  /* in likwid's rows; see likwid_thread() */
	enum energy_domain domain;
	char *place; /* of the meter; owned */

	bool is_power;
	bool is_traced; /* times are stamps in a trace, not interval ends from the run's start */
	bool from_perf; /* then a series of empty values may be an event with no meter behind it */
	bool is_likwid, is_slice;
	int preference; /* among the names of one meter, the lowest counts */

	int64_t start, idle; /* of a slice: when it begins, and for how long it has no interval */
	struct mark *marks;  /* NULL, or one for each sample */
	struct sample *samples;
	size_t count, capacity;
	bool unordered;
	struct sum timed_sum;
	struct profile *profile; /* the readings that have no time */
	bool has_value, has_unknown;
	size_t failures; /* a gauge's readings that are missing */

	struct number joules; /* set by view_finish(); missing if an interval's are */
};

/* `value` may be missing. */
void view_add_sample(struct view *view, int64_t time, struct number value);

/* The same, for a view that will be cut into slices. */
void view_add_mark(struct view *view, struct mark mark);

/* For a slice, in order of time. */
void view_add_interval(struct view *view, struct interval interval);

/* A total for one scope, which is empty for the whole run. False if the run has one already. */
bool view_add_total(struct view *view, struct text scope, struct number joules);

/* Orders the samples and sets `joules`. False if the same readings seem to be there twice. */
bool view_finish(struct view *view);

/* The nanoseconds that the samples cover; 0 with no times. */
int64_t view_cover(const struct view *view);

/* The seconds in which `joules` were used, as far as the samples tell. */
struct number view_seconds(const struct view *view);

void view_free(struct view *view);

#endif
