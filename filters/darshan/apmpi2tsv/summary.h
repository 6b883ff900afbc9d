/* --summary: one log's profile, laid out for a person. */
#ifndef APMPI2TSV_SUMMARY_H
#define APMPI2TSV_SUMMARY_H

#include "filters/darshan/apmpi2tsv/overview.h"
#include "filters/darshan/summary.h"

/* At most `head` calls are listed; one more line sums the rest. */
void summary_add_mpi(struct summary *summary, const struct overview *overview, size_t head);

#endif
