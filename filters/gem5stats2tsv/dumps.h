/* Turns the dumps of one input into rows. */
#ifndef GEM5STATS2TSV_DUMPS_H
#define GEM5STATS2TSV_DUMPS_H

#include "common/extract/extract.h"

struct dump_settings {
	struct extract_options extract;
	bool describe, percent, list;
	struct strings splits;
	uint64_t first, last; /* the dumps to give; `last` is UINT64_MAX for no end */
	bool final_only;

	bool warned_of_gaps; /* shared by all inputs */
};

/* `argument` is the struct dump_settings. */
void dumps_extract(struct extraction *job, void *argument);

#endif
