/*
 * The stat config of gem5's m5stats2streamline.py: which stats to draw, in which charts.
 *
 *	[PER_CPU_STATS]
 *	cycles =
 *	    numCycles                 as in 2014: the CPU's path is left out
 *	    system.cpu#.idleCycles    as today: # stands for its index
 *
 * Each entry becomes regular expressions that ignore case, underscores and the padding of indices.
 * They serve both to pick counters and to thin out the table beforehand, with an extractor's -m.
 */
#ifndef FILTERS_GEM5_STAT_CONFIG_H
#define FILTERS_GEM5_STAT_CONFIG_H

#include "common/base/pattern.h"
#include "filters/gem5/gem5_system.h"

enum { STAT_ENTRY_LIMIT = 500 };

struct spelling {
	char *expression;
	struct pattern *pattern;
};

struct stat_entry {
	enum role role; /* of its section */
	size_t line;
	char *chart;      /* in lower case */
	char *name;       /* as written */
	const char *stat; /* the part of `name` that follows an object's path, or NULL */

	struct spelling whole; /* matches a metric as `name` spells it; its group is the # */
	struct spelling tail;  /* if there is a `stat`: matches it; its group is all from the dot */
};

/* The entries are in the order of their roles, then of the file. A zeroed config has none. */
struct stat_config {
	const char *name; /* for messages */
	struct stat_entry *entries;
	size_t count, capacity;
};

/* False if the input has failed. */
bool stat_config_read(struct stat_config *config, struct input *input);

/* Whether some entry might stand for `metric`. */
bool stat_config_wants(const struct stat_config *config, struct text metric);

void stat_config_free(struct stat_config *config);

#endif
