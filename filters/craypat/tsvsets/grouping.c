#include "filters/craypat/tsvsets/grouping.h"

#include "common/base/memory.h"

static size_t group_of(const struct run *run, enum grouping grouping)
{
	return grouping == BY_SET ? run->set : run->configuration;
}

/* A counting sort. `starts` is filled one place up, and slides down as the runs go in. */
struct run_groups run_groups_make(const struct sweep *sweep, enum grouping grouping)
{
	size_t count = grouping == BY_SET ? sweep->sets.count : sweep->configurations.count;
	size_t run_count = sweep->run_index.count;
	struct run_groups groups = {allocate(run_count, sizeof(size_t)),
	                            allocate(count + 2, sizeof(size_t))};

	for (size_t run = 0; run < run_count; run++)
		groups.starts[group_of(&sweep->runs[run], grouping) + 2] +=
			!sweep->runs[run].dropped;
	for (size_t i = 2; i < count + 2; i++)
		groups.starts[i] += groups.starts[i - 1];
	for (size_t run = 0; run < run_count; run++)
		if (!sweep->runs[run].dropped)
			groups.runs[groups.starts[group_of(&sweep->runs[run], grouping) + 1]++] =
				run;
	return groups;
}

void run_groups_free(struct run_groups *groups)
{
	free(groups->runs);
	free(groups->starts);
}

size_t group_count_having(const struct sweep *sweep, struct group group, size_t metric)
{
	size_t count = 0;

	for (size_t i = 0; i < group.count; i++)
		count += sweep_has(sweep, group.runs[i], metric);
	return count;
}
