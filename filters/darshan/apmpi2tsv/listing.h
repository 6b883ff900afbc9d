/* Reads the APMPI records in the text that darshan-parser prints. See reader.h. */
#ifndef APMPI2TSV_LISTING_H
#define APMPI2TSV_LISTING_H

#include "common/io/input.h"
#include "filters/darshan/apmpi2tsv/profile.h"

/* Set the first two fields and zero the rest. */
struct listing {
	struct input *input;
	struct profile *profile;

	/* The APMPI line that is next, unless `ended`. */
	struct text rank, id, counter, value;
	bool ended;

	bool recognised;    /* a line has shown that this is darshan-parser's text */
	bool past_modules;  /* and the list of modules is complete */
	bool goes_on;       /* a whole line of another kind follows the last APMPI line */
	int64_t last_rank;  /* of the record being read, or the last one */
	bool expects_ranks; /* the runtime added up totals, which it does only if no rank is idle */
};

void listing_start(struct listing *listing);
bool listing_next(struct listing *listing, struct rank *rank);

#endif
