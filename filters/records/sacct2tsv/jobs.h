/*
 * Jobs with their steps folded in. A job's own line already covers its steps' time and energy, so
 * it stands as it is, and gains only the fields that Slurm keeps for steps alone (see enum fold).
 */
#ifndef SACCT2TSV_JOBS_H
#define SACCT2TSV_JOBS_H

#include "filters/records/sacct2tsv/reader.h"

/* The jobs of the outputs so far, by a hash of their rows. A zeroed one is ready. */
struct job_history {
	struct dictionary hashes;
	size_t *outputs; /* for each hash: the output that had it first */
	size_t capacity, output_count;
};

/* Set what is named first, and zero the rest. */
struct jobs {
	struct sacct_reader *reader;
	struct job_history *history; /* so that a job which two outputs list alike is given once */
	bool wants_only_jobs;        /* else a step whose job's line is absent is given as it is */

	struct job_id id;
	struct flat_record record;

	struct buffer allocation; /* behind `id` */
	struct dictionary seen;   /* the allocations so far */
	struct buffer sightings;  /* a byte for each: what lines it has had */
	struct tally *tallies;    /* for each of the reader's names */
	size_t tally_count, tally_capacity;
	size_t *order; /* the names that the job has */
	size_t order_count, order_capacity;
	uint64_t job_serial, step_serial;
	size_t output;    /* the reader's `outputs` at the job's line */
	size_t line;      /* the number of that line */
	bool has_next;    /* the reader holds the next row's line */
	bool is_repeated; /* the job has had a row before */
	bool has_warned;
};

/* Sets `id` and `record`, until the next call. False at the end or on failure. */
bool jobs_next(struct jobs *jobs);
void jobs_free(struct jobs *jobs);

void job_history_free(struct job_history *history);

#endif
