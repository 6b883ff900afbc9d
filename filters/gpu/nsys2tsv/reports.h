/*
 * The inputs, as reports of nsys. One input is one report or more, except that nsys stats -o writes
 * each table of a report to a file of its own, as in run_cuda_gpu_trace.csv. Those repeat each
 * other, and run.sqlite too, so they are held until all inputs are known.
 */
#ifndef NSYS2TSV_REPORTS_H
#define NSYS2TSV_REPORTS_H

#include "common/extract/gpu.h"

/* Zero all but the options. */
struct reports {
	struct gpu_options gpu;
	bool parts_by_labels; /* files with different labels are never one report */

	struct dictionary stems;
	struct split_report *split; /* for each stem */
	size_t capacity;
	struct dictionary labels; /* of the files that are held */
};

/* The extractor's read() and read_end(), with the reports for their settings. */
void reports_read(struct extraction *job, void *settings);
void reports_end(struct extraction *job, void *settings);

#endif
