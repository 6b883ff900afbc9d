/* A block is the tables of one group in one region. Its heading also tells where a run begins. */
#ifndef LIKWID2TSV_BLOCK_H
#define LIKWID2TSV_BLOCK_H

#include "filters/counters/likwid2tsv/grid.h"

/* What a heading says. What it leaves out is empty. */
struct heading {
	struct text region, number, group;
};

/* "Group 1: L3", "Region NAME, Group 1: L3", or likwid-mpirun's "Group: 1" and "Group,1". */
bool heading_parse(struct text line, struct heading *heading);

/* The fields of TABLE,[Region NAME,]Group 1 Raw,L3,ROWS. */
struct announcement {
	struct heading heading;
	bool opens_block; /* it is of the events, which come first */
	uint64_t rows;
};
bool announcement_parse(const struct cells *fields, struct announcement *announcement);

/* What a run has had of the CPUs, or of the GPUs. Each numbers its groups from 1. */
struct device_blocks {
	struct dictionary seen;
	struct dictionary groups; /* by number, and `names` has theirs in that order */
	struct dictionary names;
};

/* A zeroed block has no region or group, and begins a run. */
struct block {
	struct buffer region, group; /* the group's name, or else its number */
	bool is_in_run;              /* a sheet has come since the run began */

	struct device_blocks cpus, gpus;
	struct buffer key;
};

/* A block that the run has had already begins another. */
void block_enter(struct block *block, struct heading heading, bool is_of_gpus);

void block_end_run(struct block *block);
void block_free(struct block *block);

#endif
