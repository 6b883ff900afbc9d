/* Ways to order a sweep's runs, configurations and sets. */
#ifndef TSVSETS_GROUPING_H
#define TSVSETS_GROUPING_H

#include "filters/craypat/tsvsets/sweep.h"

enum grouping { BY_CONFIGURATION, BY_SET };

/* The runs that were not dropped, by the number of their configuration or set. */
struct run_groups {
	size_t *runs;
	size_t *starts; /* into `runs`, for each group and one past the last */
};

struct group {
	const size_t *runs;
	size_t count;
};

struct run_groups run_groups_make(const struct sweep *sweep, enum grouping grouping);
void run_groups_free(struct run_groups *groups);

static inline struct group run_groups_get(const struct run_groups *groups, size_t number)
{
	return (struct group){groups->runs + groups->starts[number],
	                      groups->starts[number + 1] - groups->starts[number]};
}

/* How many runs of a group have a metric. */
size_t group_count_having(const struct sweep *sweep, struct group group, size_t metric);

#endif
