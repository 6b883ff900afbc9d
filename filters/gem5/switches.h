/* Context switches, from the table that gem5tasks2tsv writes. */
#ifndef FILTERS_GEM5_SWITCHES_H
#define FILTERS_GEM5_SWITCHES_H

#include "common/table/table.h"

enum { PID_IDLE = 0, PID_KERNEL = -1 };

struct task_switch {
	uint64_t tick;
	int32_t pid, tgid;
	uint32_t cpu;
	uint32_t name; /* in `names` */
};

/* Set the first two fields and zero the rest. */
struct switches {
	size_t most;          /* to read; 0 for all */
	unsigned system_cpus; /* how many config.ini lists; 0 if that is not known */

	struct task_switch *items; /* in the table's order; no CPU's ticks go back */
	size_t count, capacity;
	struct dictionary names; /* as text, not cells */
	unsigned cpus;           /* one past the highest */
	bool cut_off;            /* there were more than `most` */
};

/* Names the table's columns; call it before opening that. */
void switches_want_columns(struct table_options *options);

/* False if the table's input has failed. */
bool switches_read(struct switches *switches, struct table *table);

/* The switches by CPU, and then in order. The caller frees the array. */
const struct task_switch **switches_by_cpu(const struct switches *switches);

void switches_free(struct switches *switches);

#endif
