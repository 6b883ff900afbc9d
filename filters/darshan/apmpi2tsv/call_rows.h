/* The table of --calls: one row for each call, over all ranks. */
#ifndef APMPI2TSV_CALL_ROWS_H
#define APMPI2TSV_CALL_ROWS_H

#include "common/extract/extract.h"

/* Up to a NULL. */
extern const char *const call_columns[];

/* `argument` is the struct extract_options. */
void calls_extract(struct extraction *job, void *argument);

#endif
