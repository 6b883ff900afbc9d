/* A sweep as a wide table: a row for each run, or for each configuration. */
#ifndef TSVSETS_SAMPLES_H
#define TSVSETS_SAMPLES_H

#include "common/table/row.h"
#include "filters/craypat/tsvsets/sweep.h"

struct sample_options {
	const char *per; /* the metric to divide counters by, or NULL */
	long folds;      /* 0 for none */
	bool merge;
};

void samples_write(const struct sweep *sweep, const struct sample_options *options,
                   struct output *output);

#endif
