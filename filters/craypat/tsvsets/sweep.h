/* A sweep: the runs of each configuration with each counter set, and what they measured. */
#ifndef TSVSETS_SWEEP_H
#define TSVSETS_SWEEP_H

#include "common/base/dictionary.h"
#include "common/base/options.h"
#include "common/number/unit.h"
#include "filters/craypat/tsvsets/readings.h"

#define SWEEP_ABSENT DICTIONARY_ABSENT

/* The time is the first of these that any run has. */
enum { USUAL_TIMES = 3 };
extern const char *const usual_times[USUAL_TIMES];

struct run {
	size_t configuration, set;
	size_t origin; /* which report or file its rows came from */
	struct readings readings;
	bool dropped;
};

struct metric {
	bool is_counter;
	bool is_wanted; /* its values are kept even if it is no counter */
	struct unit_mix mix;
};

/* Configurations, sets, metrics and runs are numbered in order of first appearance. */
struct sweep {
	struct dictionary heading;        /* the names of the key columns, then the set's */
	struct dictionary configurations; /* their key cells, each followed by a tab */
	struct dictionary sets, metric_names;
	struct metric *metrics;
	struct run *runs;
	struct dictionary run_index; /* by configuration and set; its count is that of `runs` */
	struct buffer digits; /* of every value, each ended by a NUL; offset 0 is a missing one */
	size_t metric_capacity, run_capacity;

	/* From sweep_settle(). */
	size_t time; /* a metric, or SWEEP_ABSENT if no run has a time */
	struct text time_name;
	size_t *counters; /* the metrics that get a column */
	size_t counter_count;
};

/* Each returns the number of what it is given, which is new if it equals the former count. */
size_t sweep_add_metric(struct sweep *sweep, struct text name);
size_t sweep_add_run(struct sweep *sweep, size_t configuration, size_t set);

/* False, with no change, if the run has that metric already. */
bool sweep_add_reading(struct sweep *sweep, size_t run, size_t metric, struct text digits);

/* Converts the readings so far of a metric, which are in `unit`, to its base. */
void sweep_convert(struct sweep *sweep, size_t metric, const struct unit *unit);

/*
 * Chooses the time (`time` may be NULL), drops the runs that lack a required metric, and lists the
 * counters of the rest. Call it once, after the last reading.
 */
void sweep_settle(struct sweep *sweep, const char *time, const struct strings *required);

/* A run that was not dropped, or SWEEP_ABSENT. */
size_t sweep_find_run(const struct sweep *sweep, size_t configuration, size_t set);

/* As it was written; empty if the run did not measure that, and for a time of 0. */
struct text sweep_digits(const struct sweep *sweep, size_t run, size_t metric);
struct number sweep_value(const struct sweep *sweep, size_t run, size_t metric);

static inline bool sweep_has(const struct sweep *sweep, size_t run, size_t metric)
{
	return sweep_digits(sweep, run, metric).size > 0;
}

/* A configuration's keys for a message, joined by commas. Valid until `scratch` changes. */
struct text sweep_name_configuration(const struct sweep *sweep, size_t configuration,
                                     struct buffer *scratch);

void sweep_free(struct sweep *sweep);

#endif
