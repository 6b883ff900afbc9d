/* The table of --job: one row for each log. */
#ifndef APMPI2TSV_JOB_H
#define APMPI2TSV_JOB_H

#include "common/extract/extract.h"

/* Up to a NULL. */
extern const char *const job_columns[];

/* `argument` is the struct extract_options. */
void job_extract(struct extraction *job, void *argument);

#endif
