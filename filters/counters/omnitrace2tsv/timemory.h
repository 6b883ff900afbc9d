/* timemory's call-tree profiles, as omnitrace writes them: text tables, or JSON. */
#ifndef OMNITRACE2TSV_TIMEMORY_H
#define OMNITRACE2TSV_TIMEMORY_H

#include "common/extract/call_path.h"
#include "common/io/input.h"

enum timemory_statistic {
	TIMEMORY_DEPTH,
	TIMEMORY_COUNT,
	TIMEMORY_MEAN,
	TIMEMORY_MIN,
	TIMEMORY_MAX,
	TIMEMORY_VARIANCE,
	TIMEMORY_STDDEV,
	TIMEMORY_SELF, /* percent */
	TIMEMORY_STATISTICS,
};

/* One metric of one region. Numbers are as printed; what the file does not say is empty. */
struct timemory_entry {
	struct text process; /* the pid if the file has one, else the MPI rank */
	struct text thread;
	const struct call_path *path; /* the regions from the root down, with " / " between */
	uint64_t region; /* counts from 1 as the file lists them, even where a path repeats */
	struct text metric, unit;
	struct text sum; /* with the regions inside it */
	struct text statistics[TIMEMORY_STATISTICS];
};

enum { TIMEMORY_DEPTH_LIMIT = 1000 };

/* Set the first three fields and zero the rest. */
struct timemory {
	struct input *input;
	void (*take)(void *context, const struct timemory_entry *entry); /* may fail the input */
	void *context;

	/* The current region. */
	uint64_t region;
	struct buffer process, thread;
	struct call_path scope;
	uint64_t depths[TIMEMORY_DEPTH_LIMIT]; /* of the names in `scope`, as the file has them */
};

/* Each reads the whole input. The first tells the two forms apart. */
void timemory_read(struct timemory *profile);
void timemory_read_text(struct timemory *profile);
void timemory_read_json(struct timemory *profile);

void timemory_free(struct timemory *profile);

/* The rest is for those two. */

/* Moves to a region, whose label may be decorated as in "|3|01>>>   |_solve". */
bool timemory_enter(struct timemory *profile, struct text label, uint64_t depth);

/* Adds the current region to an entry, checks its numbers and hands it on. */
bool timemory_give(struct timemory *profile, struct timemory_entry *entry);

#endif
