/* Writes what the reader finds as rows. */
#ifndef PERFSTAT2TSV_ROWS_H
#define PERFSTAT2TSV_ROWS_H

#include "common/extract/extract.h"

struct row_settings {
	struct extract_options extract;
	char decimal_mark; /* 0 to tell it from the input */
	bool with_rank, with_command, with_repeats, with_derived;
};

/* The columns that those settings ask for, up to a NULL. */
const char *const *rows_columns(const struct row_settings *settings);

/* An extractor's read(), for a struct row_settings. */
void rows_extract(struct extraction *job, void *argument);

#endif
