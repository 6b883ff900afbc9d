/* --other: the groups that --head leaves out become one. */
#ifndef TSVAGG_OTHER_H
#define TSVAGG_OTHER_H

#include "filters/reshape/tsvagg/results.h"

/*
 * Call before any row is read. What cannot be worked out for the merged groups is a usage error:
 * their slices, and from partial states anything else that depends on the order of the rows.
 */
void other_prepare(const struct query *query, bool reads_states);

/*
 * Has `write` make the result in a trial, to see which rows the ranking keeps. Then replaces the
 * tally with one of those groups, in that order, and the rest as one. The ranking then keeps all.
 */
void other_gather(struct results *results, void (*write)(struct results *results));

#endif
