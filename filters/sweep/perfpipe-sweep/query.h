/* REDUCE: the options of tsvagg, and perhaps a bar and a pipeline that takes its table. */
#ifndef PERFPIPE_SWEEP_QUERY_H
#define PERFPIPE_SWEEP_QUERY_H

#include "common/base/options.h"

/* What follows the first bar, or NULL. */
const char *query_pipeline(const char *reduce);

/* The file that the pipeline's last stage writes by itself, or NULL. The caller frees it. */
char *query_figure(const char *reduce);

/* Whether tsvagg's options name that column, as far as their text can tell. */
bool query_names_column(const char *reduce, const char *column);

/* Runs tsvagg with its options, and then `arguments`. */
bool query_run(const char *reduce, struct strings arguments, int output);

/* The same on a table that we have joined, of which it loses no row. */
bool query_run_on(const char *reduce, const char *table, bool is_partial, int output);

#endif
