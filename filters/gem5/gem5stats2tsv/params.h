/* --param NAME=REGEX: labels from the config beside a stats.txt. */
#ifndef GEM5STATS2TSV_PARAMS_H
#define GEM5STATS2TSV_PARAMS_H

#include "common/extract/extract.h"

/* Each thread needs its own. A zeroed one has no parameters. */
struct params {
	size_t count;
	struct param *items;
};

/* A faulty argument is a usage error. */
struct params params_compile(const struct strings *arguments);
void params_free(struct params *params);

/* The names are valid until params_free(). */
void params_columns(const struct params *params, struct strings *columns);

/* Adds a cell for each to the job's labels, or else fails its input. Call it before any read. */
bool params_label(struct params *params, struct extraction *job);

#endif
