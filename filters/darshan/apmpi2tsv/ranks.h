/* The tables that have rows for each rank: the default, --long and --ranks. */
#ifndef APMPI2TSV_RANKS_H
#define APMPI2TSV_RANKS_H

#include "filters/darshan/apmpi2tsv/rows.h"

struct rank_settings {
	const struct extract_options *extract;
	void (*add_rows)(struct rows *rows, const struct rank *rank);
	bool all, sparse;
};

/* `argument` is the struct rank_settings. */
void ranks_extract(struct extraction *job, void *argument);

#endif
