/* Ways to order a sweep's runs, configurations and sets. */
#ifndef TSVSETS_GROUPS_H
#define TSVSETS_GROUPS_H

#include "filters/tsvsets/sweep.h"

enum grouping { BY_CONFIGURATION, BY_SET };

/* The runs that were not dropped, by the number of their configuration or set. */
struct groups {
	size_t *runs;
	size_t *starts; /* into `runs`, for each group and one past the last */
};

struct group {
	const size_t *runs;
	size_t count;
};

struct groups groups_make(const struct sweep *sweep, enum grouping grouping);
void groups_free(struct groups *groups);

static inline struct group groups_get(const struct groups *groups, size_t number)
{
	return (struct group){groups->runs + groups->starts[number],
	                      groups->starts[number + 1] - groups->starts[number]};
}

/* How many runs of a group have a metric. */
size_t group_count_having(const struct sweep *sweep, struct group group, size_t metric);

/* The numbers of a dictionary's keys in the order of the keys, c2 before c10. To be freed. */
size_t *order_by_name(const struct dictionary *names);

#endif
