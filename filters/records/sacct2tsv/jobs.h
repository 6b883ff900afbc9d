/*
 * Jobs with their steps folded in. A job's own line already covers its steps' time and energy, so
 * it stands as it is, and gains only the fields that Slurm keeps for steps alone (see enum fold).
 */
#ifndef SACCT2TSV_JOBS_H
#define SACCT2TSV_JOBS_H

#include "filters/records/sacct2tsv/reader.h"

/* Set `reader` and zero the rest. */
struct jobs {
	struct sacct_reader *reader;

	struct job_id id;
	struct flat_record record;

	struct buffer allocation; /* behind `id` */
	struct dictionary seen;   /* the allocations so far */
	struct tally *tallies;    /* for each of the reader's names */
	size_t tally_count, tally_capacity;
	size_t *order; /* the names that the job has */
	size_t order_count, order_capacity;
	uint64_t job_serial, step_serial;
	bool has_next, has_warned; /* the first: the reader holds the next job's line */
};

/* Sets `id` and `record`, until the next call. False at the end or on failure. */
bool jobs_next(struct jobs *jobs);
void jobs_free(struct jobs *jobs);

#endif
