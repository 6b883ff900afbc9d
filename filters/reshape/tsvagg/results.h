/* From groups' states to the rows of the result. */
#ifndef TSVAGG_RESULTS_H
#define TSVAGG_RESULTS_H

#include "common/table/ranking.h"
#include "filters/reshape/tsvagg/tally.h"

/* Writes the header of a query that does not pivot. Two results of one name are a usage error. */
void results_begin(const struct query *query, struct ranking *ranking);

/* Appends a cell for each aggregate, and returns the TROUBLE_ bits that they met. */
unsigned results_of_state(const struct query *query, char *state, struct buffer *row);

void results_warn(unsigned trouble);

/* The rows of a query that does not pivot. */
void results_write(struct tally *tally, struct ranking *ranking);

/* The header and rows of one that does. */
void results_write_pivot(struct tally *tally, const char *fill, struct ranking *ranking);

#endif
