/* The three tables that ncu2tsv makes of a report. */
#ifndef NCU2TSV_ROWS_H
#define NCU2TSV_ROWS_H

#include "common/extract/gpu.h"
#include "filters/gpu/ncu2tsv/launch.h"

struct settings {
	enum { TABLE_METRICS, TABLE_GPU, TABLE_ROOFLINE } table;
	struct gpu_options gpu;
	bool text_values;
	bool keeps_summary; /* a line of a summary gives one row, not one for each invocation */
	enum statistic statistic;
};

extern const char *const metric_columns[], *const roofline_columns[];

/* The extractor's read(), with a struct settings for its argument. */
void rows_extract(struct extraction *job, void *argument);

#endif
