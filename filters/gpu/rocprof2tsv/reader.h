/*
 * The files of rocprof, rocprofv2, rocprofv3 and rocprof-compute: CSV, and two kinds of database.
 */
#ifndef ROCPROF2TSV_READER_H
#define ROCPROF2TSV_READER_H

#include "filters/gpu/rocprof2tsv/file_name.h"

/* How well a file describes its work, the best first. */
enum grade {
	GRADE_TRACE,
	GRADE_COUNTED, /* launches that were run to collect counters, which may be only some */
	GRADE_STATISTICS,
	GRADE_UNTIMED,
};

struct counter {
	struct number pid, device, launch;
	struct text kernel, name;
	struct number value;
};

struct rocprof_sink {
	const bool *wants;                    /* for each kind of work */
	bool wants_counters, wants_instances; /* instead of any work */

	/* The topic tells the libraries of host calls apart. Its first word counts, in any case. */
	void (*add_work)(void *context, const struct gpu_work *work, struct text topic,
	                 enum grade grade);
	void (*add_counter)(void *context, const struct counter *counter);
	void *context;
};

void rocprof_read_csv(struct input *input, const struct file_name *file,
                      const struct rocprof_sink *sink);

/* `path` is the one that `input` was opened with, or "-". */
void rocprof_read_database(struct input *input, const char *path, const struct rocprof_sink *sink);

/* Without the suffix that names a kernel's descriptor. */
struct text rocprof_kernel_name(struct text name);

/* rocprof counts a grid in threads. This makes it blocks. */
void rocprof_count_blocks(struct gpu_work *work);

#endif
