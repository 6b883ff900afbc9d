/*
 * A profile table in memory, as tsvtree and tsv2flame take it: a cost tree for each run and metric.
 */
#ifndef PROFILE_RUNS_H
#define PROFILE_RUNS_H

#include "common/table/table.h"
#include "filters/profile/cost_tree.h"

struct runs_options {
	/* From the command line. */
	struct table_options reading;
	struct strings group_lists, value_lists;
	const char *metric, *base;

	/* From the filter. */
	bool keeps_ranks;   /* a rank's threads are added up */
	bool keeps_threads; /* each is a rank of its own */

	struct strings groups, values; /* the names in those lists; the second has one */
};

/* Adds -g, -v, --metric, --diff and the options of any table. */
void runs_add_options(struct command *command, struct runs_options *options);

struct runs {
	struct dictionary label_names;
	struct cost_tree *trees; /* by run number, then by labels; within a run, time first */
	size_t count;
	bool has_ranks;
};

/* Reads the tables, and with --diff fills in each tree's `base`. Bad input ends the program. */
void runs_read(struct runs *runs, struct runs_options *options, struct strings files);

/* Appends `file=a.perf run=1`, as text. */
void runs_describe(const struct runs *runs, const struct cost_tree *tree, struct buffer *text);

void runs_free(struct runs *runs);

/* For runs_read(). Trees that `base` has nothing for are dropped, with a message. */
void runs_pair(struct runs *runs, const struct runs *base, const struct runs_options *options);

#endif
