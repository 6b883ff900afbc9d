/* The rows of one rank, in each of the tables that have them. */
#ifndef APMPI2TSV_ROWS_H
#define APMPI2TSV_ROWS_H

#include "common/extract/extract.h"
#include "filters/darshan/apmpi2tsv/profile.h"

/* Each up to a NULL. */
extern const char *const wide_columns[], *const long_columns[], *const rank_columns[];

struct rows {
	struct extraction *job;
	const struct profile *profile;
	bool chosen[CALL_COUNT]; /* by --match */
	bool filled[CALL_COUNT]; /* a rank that did not make it gets a row of zeros */

	struct buffer prefix, cells; /* scratch */
};

void rows_wide(struct rows *rows, const struct rank *rank);
void rows_long(struct rows *rows, const struct rank *rank);
void rows_totals(struct rows *rows, const struct rank *rank);

void rows_free(struct rows *rows);

#endif
