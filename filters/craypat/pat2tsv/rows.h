/* Turns each report of one input into rows. */
#ifndef PAT2TSV_ROWS_H
#define PAT2TSV_ROWS_H

#include "common/extract/profile.h"

struct row_settings {
	struct extract_options extract;
	struct profile_options profile;
	struct strings titles, scopes;
	bool hwpc, strict;
};

/* The `read` and `free_local` of a struct extractor, whose settings are a struct row_settings. */
void rows_extract(struct extraction *job, void *settings);
void rows_free_local(void *local);

#endif
