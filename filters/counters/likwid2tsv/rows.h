/* Writes what the reader finds as rows. */
#ifndef LIKWID2TSV_ROWS_H
#define LIKWID2TSV_ROWS_H

#include "common/extract/extract.h"

struct row_settings {
	struct extract_options extract;
	bool with_summaries, with_rank;
};

/* An extractor's read(), for a struct row_settings. */
void rows_extract(struct extraction *job, void *argument);

#endif
