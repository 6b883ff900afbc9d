/*
 * The runs among the inputs. The files of one process are a run, and they repeat each other: a
 * trace, its statistics, its counters and further passes all hold the same launches. So for each
 * kind of work, and for each counter, only one file of a run gives rows.
 *
 * A trace is written as it is read. Any lesser file waits until all inputs are known.
 */
#ifndef ROCPROF2TSV_RUNS_H
#define ROCPROF2TSV_RUNS_H

#include "filters/gpu/queue.h"

/* Zero all but the options. */
struct session {
	struct gpu_options gpu;
	bool counters, instances;
	bool parts_by_labels; /* files with different labels are never one run */

	struct dictionary keys; /* of the runs */
	struct run **runs;
	size_t run_capacity;

	/* Passes are separate processes. The Nth of one pass is the Nth of the others. */
	struct dictionary passes, pass_processes;
	size_t *process_counts, *positions;
	size_t count_capacity, position_capacity;

	struct source_file *files;
	size_t file_count, file_capacity;
	struct work_queue waiting;
	struct buffer scratch;
	char *side_file; /* the name of the first input that holds no work */
};

extern const char *const counter_columns[];

/* The extractor's read() and read_end(), with a session for their settings. */
void runs_read(struct extraction *job, void *settings);
void runs_end(struct extraction *job, void *settings);

#endif
