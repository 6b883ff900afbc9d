/* What only io-summary's page has: the numbers for its plots, and who wrote and read. */
#ifndef DARSHAN2TSV_PLOTS_H
#define DARSHAN2TSV_PLOTS_H

#include "filters/darshan/darshan2tsv/totals.h"
#include "filters/darshan/summary.h"

/* The totals are OVER_TIME. */
void plots_add(struct summary *summary, const struct totals *totals);

#endif
