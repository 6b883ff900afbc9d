/*
 * The profile table: run rank thread path metric value unit. A reader collects one run, in any
 * order and with repeats, and writes it when it is whole:
 *
 *	struct profile profile = {.per_rank = options->per_rank};
 *	uint32_t time = profile_metric(&profile, text_of("time"), text_of("s"), PROFILE_EXCLUSIVE);
 *
 *	while (read_launch(&job->input, &launch)) {
 *		uint32_t where = profile_location(&profile, launch.rank, launch.thread);
 *		uint32_t node = call_tree_enter(&profile.tree, CALL_ROOT, launch.name);
 *
 *		profile_add(&profile, where, node, time, launch.seconds);
 *	}
 *	if (profile_is_usable(job))
 *		profile_write(&profile, job, extract_next_number(job));
 *	profile_free(&profile);
 *
 * The values that it writes are exclusive, so the rows of a metric add up to the run's total. Give
 * it nothing that cannot be added, such as a maximum, and call a tool's one clock `time`.
 */
#ifndef COMMON_EXTRACT_PROFILE_H
#define COMMON_EXTRACT_PROFILE_H

#include "common/extract/call_tree.h"
#include "common/extract/extract.h"

/* The `columns` of a struct extractor. */
extern const char *const profile_columns[];

struct profile_options {
	bool is_wanted, per_rank;
};

/* Adds --per-rank, for a command that writes no other table. */
void profile_add_per_rank(struct command *command, struct profile_options *options);

/* Adds --profile and --per-rank, for one that does. Ask profile_is_wanted() after parsing. */
void profile_add_options(struct command *command, struct profile_options *options);
bool profile_is_wanted(const struct profile_options *options);

enum profile_extent {
	PROFILE_EXCLUSIVE,
	PROFILE_INCLUSIVE, /* a value holds those of the paths under it, but the root's does not */
};

/* Set `per_rank` and zero the rest. */
struct profile {
	bool per_rank;
	struct call_tree tree;

	struct dictionary locations; /* the cells `rank` and `thread`, with their tabs */
	struct buffer *relabelled;   /* such cells for each location, where they are others */
	size_t relabelled_capacity;
	struct dictionary metric_names;
	struct profile_metric *metrics;
	size_t metric_capacity;
	struct buffer scratch;
};

/* The number of a metric. Its first mention settles its unit and extent. Times become s. */
uint32_t profile_metric(struct profile *profile, struct text name, struct text unit,
                        enum profile_extent extent);

/* Has the metric written under another name, or with an empty one not at all. */
void profile_rename(struct profile *profile, uint32_t metric, struct text name);

/*
 * The number of a rank's thread; either may be empty. With `per_rank`, it has a row for every path
 * from now on. Without, all are one.
 */
uint32_t profile_location(struct profile *profile, struct text rank, struct text thread);

/* Has the location's rows labelled otherwise, as for a thread that took a name while it ran. */
void profile_relabel(struct profile *profile, uint32_t location, struct text rank,
                     struct text thread);

/* Adds to a path's value. A path gets a row once it has a value, even 0. Missing adds nothing. */
void profile_add(struct profile *profile, uint32_t location, uint32_t node, uint32_t metric,
                 struct number value);

/* Whether the input was whole, or is only cut and --allow-truncated was given. */
bool profile_is_usable(const struct extraction *job);

/* Writes and commits the rows of the metrics that --match accepts. Call it once. */
void profile_write(struct profile *profile, struct extraction *job, uint64_t run);

/* Leaves the profile empty, and ready for another run. */
void profile_free(struct profile *profile);

#endif
