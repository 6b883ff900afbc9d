/* timemory's call-tree profiles, as omnitrace writes them: text tables, or JSON. */
#ifndef OMNITRACE2TSV_PROFILE_H
#define OMNITRACE2TSV_PROFILE_H

#include "common/io/input.h"

enum profile_statistic {
	PROFILE_DEPTH,
	PROFILE_COUNT,
	PROFILE_MEAN,
	PROFILE_MIN,
	PROFILE_MAX,
	PROFILE_VARIANCE,
	PROFILE_STDDEV,
	PROFILE_SELF, /* percent */
	PROFILE_STATISTICS,
};

/* One metric of one region. Numbers are as printed; what the file does not say is empty. */
struct profile_entry {
	struct text process; /* the pid if the file has one, else the MPI rank */
	struct text thread;
	struct text scope; /* the regions from the root down, with " / " between */
	struct text metric, unit;
	struct text sum; /* with the regions inside it */
	struct text statistics[PROFILE_STATISTICS];
};

enum { PROFILE_DEPTH_LIMIT = 1000 };

/* Set the first three fields and zero the rest. */
struct profile {
	struct input *input;
	void (*take)(void *context, const struct profile_entry *entry); /* may fail the input */
	void *context;

	/* The current region. */
	struct buffer process, thread, scope;
	struct profile_level {
		uint64_t depth;
		size_t end; /* in `scope` */
	} levels[PROFILE_DEPTH_LIMIT];
	size_t level_count;
};

/* Each reads the whole input. */
void profile_read_text(struct profile *profile);
void profile_read_json(struct profile *profile);

void profile_free(struct profile *profile);

/* The rest is for those two. */

/* Moves to a region, whose label may be decorated as in "|3|01>>>   |_solve". */
bool profile_enter(struct profile *profile, struct text label, uint64_t depth);

/* Adds the current region to an entry, checks its numbers and hands it on. */
bool profile_give(struct profile *profile, struct profile_entry *entry);

#endif
