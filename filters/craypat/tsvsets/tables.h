/* The two tables that tsvsets makes of a sweep. */
#ifndef TSVSETS_TABLES_H
#define TSVSETS_TABLES_H

#include "common/table/row.h"
#include "filters/craypat/tsvsets/sweep.h"

struct sample_options {
	const char *per; /* the metric to divide counters by, or NULL */
	long folds;      /* 0 for none */
	bool merge;
};

/* A wide table: a row for each run, or for each configuration. */
void samples_write(const struct sweep *sweep, const struct sample_options *options,
                   struct output *output);

/*
 * Whether the sweep is complete: a row for each set, and on standard error what is amiss. `cycles`
 * is a metric, or SWEEP_ABSENT.
 */
void audit_write(const struct sweep *sweep, size_t cycles, struct output *output);

#endif
