/* The three tables of a trace. Each takes the spans as they were read. */
#ifndef TRACE2TSV_TABLES_H
#define TRACE2TSV_TABLES_H

#include "common/extract/gpu.h"
#include "filters/gpu/trace2tsv/trace.h"

extern const char *const span_columns[];

void tables_write_spans(struct extraction *job, struct trace *trace);
void tables_write_profile(struct extraction *job, struct trace *trace, bool per_rank);

/* The trace must have its launches. */
void tables_write_gpu(struct extraction *job, struct trace *trace,
                      const struct gpu_options *options);

#endif
