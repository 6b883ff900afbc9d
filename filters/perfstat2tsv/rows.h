/* Writes what the reader finds as rows. */
#ifndef PERFSTAT2TSV_ROWS_H
#define PERFSTAT2TSV_ROWS_H

#include "common/extract/extract.h"

struct row_settings {
	struct extract_options extract;
	char decimal_mark; /* 0 to tell it from the input */
};

extern const char *const row_columns[];

/* An extractor's read(), for a struct row_settings. */
void rows_extract(struct extraction *job, void *argument);

#endif
