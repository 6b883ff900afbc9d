/*
 * Where an event has no reading, likwid works out its metrics as if it were 0. The output does not
 * give their formulas, so the metrics that may rest on it are told by their names and units.
 */
#ifndef LIKWID2TSV_READINGS_H
#define LIKWID2TSV_READINGS_H

#include "filters/counters/likwid2tsv/grid.h"

/* A zeroed one is ready, and knows of no missing reading. */
struct readings {
	struct buffer lacks;      /* a byte for each place: the origins that lack a reading there */
	bool has_uncore;          /* the group reads a memory controller or the like */
	struct dictionary spoilt; /* the metrics whose summaries are wrong too */
};

/*
 * Call for each table of a block, after grid_sheet(). It learns from the events, and empties the
 * values of metrics.
 */
void readings_check(struct readings *readings, struct grid *grid);

/* Call between blocks. */
void readings_forget(struct readings *readings);

#endif
