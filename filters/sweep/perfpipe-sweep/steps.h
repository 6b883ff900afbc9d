/* The steps that sweep.mk takes; the manual page describes each. */
#ifndef PERFPIPE_SWEEP_STEPS_H
#define PERFPIPE_SWEEP_STEPS_H

#include "common/base/options.h"
#include "filters/sweep/perfpipe-sweep/plan.h"

struct sweep {
	const char *cache;
	const char *settings[PLAN_SETTINGS];
	long most_shards;
};

/* `words` are a step's name and its operands. Returns the exit status. */
int step_run(const struct sweep *sweep, struct strings words);

#endif
