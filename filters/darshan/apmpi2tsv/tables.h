/* The tables. Each list of columns ends with a NULL. */
#ifndef APMPI2TSV_TABLES_H
#define APMPI2TSV_TABLES_H

#include "filters/darshan/apmpi2tsv/rows.h"

struct rank_settings {
	const struct extract_options *extract;
	void (*add_rows)(struct rows *rows, const struct rank *rank);
	bool all, sparse;
};

/* Rows for each rank: the default, --long and --ranks. `argument` is the struct rank_settings. */
void ranks_extract(struct extraction *job, void *argument);

/* A row for each log (--job), or for each call (--calls). `argument` is the extract_options. */
extern const char *const job_columns[], *const call_columns[];
void job_extract(struct extraction *job, void *argument);
void calls_extract(struct extraction *job, void *argument);

#endif
