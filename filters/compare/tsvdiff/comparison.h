/* The table of changes, and what the gate makes of each. Nothing here is freed. */
#ifndef TSVDIFF_COMPARISON_H
#define TSVDIFF_COMPARISON_H

#include "common/table/ranking.h"
#include "filters/compare/tsvdiff/change.h"

enum status {
	STATUS_PLAIN,
	STATUS_NOISE,
	STATUS_UNSURE, /* noise that is past a limit */
	STATUS_ABOVE,
	STATUS_BELOW,
	STATUS_WORSE_ABOVE, /* those two, where the limit is that of --fail-worse */
	STATUS_WORSE_BELOW,
	STATUS_ONLY_BASE,
	STATUS_ONLY_NEW,
	STATUS_NO_VALUE,
	STATUS_COUNT
};

struct pair {
	struct side base, new;
};

/* Where the base is the median of some nights of a history. */
struct baseline {
	uint64_t nights;
	bool has_text; /* on one of them, or on the last night */
	struct number
		margin; /* how far noise takes a value from the median; missing if not known */
};

struct comparison {
	struct series_set *set;
	struct gate gate;
	struct pair *pairs;         /* for each series */
	struct baseline *baselines; /* the same, or NULL for two tables */
	size_t capacity;
	bool lacks_runs; /* a row had perf's `variance`, but no count of runs */

	/* What was written. */
	struct tally tallies[STATUS_COUNT];
	bool rounded;
	bool has_lone_run; /* a key was compared with no interval, for want of repeats */
};

/* Writes a row for each key: the largest relative change first, and keys without one last. */
void comparison_write(struct comparison *comparison, struct ranking *ranking);

/* A key that has text and never a number, such as a fact from a report's header, gets no row. */
static inline bool is_compared(const struct series_set *set, size_t series)
{
	return series_is_measured(set, series) &&
	       (set->series[series].has_number || !set->series[series].has_text);
}

#endif
