/* Fills a sweep from long tables. Bad input ends the program. */
#ifndef TSVSETS_LOAD_H
#define TSVSETS_LOAD_H

#include "common/table/table.h"
#include "filters/craypat/tsvsets/sweep.h"

struct load_options {
	struct table_options table;
	struct strings keys;
	const char *set;
	struct strings wanted; /* metrics to keep, whatever their kind */
};

void load_runs(struct sweep *sweep, struct load_options *options, struct strings files);

/* Adds the configurations and sets of a table of the runs that were meant to be. */
void load_plan(struct sweep *sweep, const struct load_options *options, const char *path);

#endif
