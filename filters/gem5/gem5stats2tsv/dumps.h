/* Turns the dumps of one input into rows. */
#ifndef GEM5STATS2TSV_DUMPS_H
#define GEM5STATS2TSV_DUMPS_H

#include "common/extract/extract.h"
#include "filters/gem5/gem5stats2tsv/params.h"
#include "filters/gem5/gem5stats2tsv/selection.h"

struct dump_settings {
	struct extract_options extract;
	bool describe, percent, list, sparse;
	struct strings splits, params;
	struct definitions definitions; /* with no columns unless --stat was given */
	uint64_t first, last;           /* the dumps to give; `last` is UINT64_MAX for no end */
	bool final_only;
};

/* The options' patterns, compiled. Each thread has its own. */
struct dump_tools {
	struct params params;
	struct picker picker;
	struct selection selection;
};

/* A faulty pattern is a usage error. */
struct dump_tools *dump_tools_new(const struct dump_settings *settings);
void dump_tools_free(void *argument);

/* `argument` is the struct dump_settings. */
void dumps_extract(struct extraction *job, void *argument);

#endif
