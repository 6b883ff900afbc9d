/*
 * What the path of one of rocprof's files says: which files belong together, and what this one
 * holds.
 */
#ifndef ROCPROF2TSV_FILE_NAME_H
#define ROCPROF2TSV_FILE_NAME_H

#include "common/extract/gpu.h"

/* Its texts point into the path. For out/pmc_2/node/81_hip_api_stats.csv they are as shown. */
struct file_name {
	struct text before_pass, pass, after_pass; /* out/  pmc_2  /node/ */
	struct text stem;                          /* 81 */
	struct number pid;                         /* 81 */
	bool is_numbered;   /* the stem is a number, so it differs from pass to pass */
	bool has_beginning; /* the stem comes last, as in version 2 */

	enum gpu_kind kind; /* of statistics, whose content does not say; GPU_KINDS if unknown */
	struct text topic;  /* hip; see struct rocprof_sink */

	bool is_side_file; /* it holds no work, or only the totals of other files */
	struct text level; /* in a workload of rocprof-compute, the counter in its name */
	bool is_one_pass;  /* of such a workload, whose pmc_perf.csv has the times that count */
};

struct file_name file_name_parse(const char *path);

#endif
