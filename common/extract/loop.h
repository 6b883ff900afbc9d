/* What extract.c, which runs the threads, shares with job.c, which reads one input. */
#ifndef COMMON_EXTRACT_LOOP_H
#define COMMON_EXTRACT_LOOP_H

#include <stdatomic.h>

#include "common/base/threads.h"
#include "common/extract/audit.h"
#include "common/extract/extract.h"
#include "common/extract/inputs.h"
#include "common/extract/labels.h"
#include "common/extract/progress.h"
#include "common/table/visits.h"

struct extract_loop {
	const struct extractor *extractor;
	const struct extract_options *options;
	struct picker picker;
	struct inputs inputs;
	bool takes_notes;

	pthread_mutex_t lock; /* for the rest of this paragraph, but for reading `turn` */
	pthread_cond_t turn_passed;
	struct labels labels;
	size_t claimed;
	struct visits visits;
	size_t visited; /* inputs enter `visits` in order, so that threads never show */
	atomic_size_t turn;

	/* The rest belongs to the input whose turn it is. */
	struct buffer header;
	struct output output; /* holds the header until there is something to put under it */
	struct progress progress;
	struct repeats repeats;
	struct misses misses;
	uint64_t last_number, held_before;
	size_t files_read;
	struct buffer notes; /* see parts.h */
	uint64_t table_start;
	bool table_has_failed;
	int status;
};

/* Reads input number `job->index`: a file, or all that is picked in an archive. Takes the turn. */
void job_run(struct extraction *job);

/* Calls the extractor's read_end(), with the job of the last input. */
void job_end_reading(struct extraction *job);

#endif
