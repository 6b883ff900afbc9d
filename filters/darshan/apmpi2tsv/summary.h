/* --summary: one log's profile, laid out for a person. */
#ifndef APMPI2TSV_SUMMARY_H
#define APMPI2TSV_SUMMARY_H

#include "filters/darshan/apmpi2tsv/overview.h"
#include "filters/darshan/summary.h"

/* At most `head` calls are listed; one more line sums the rest. */
void summary_add_mpi(struct summary *summary, const struct overview *overview, size_t head);

/*
 * Its findings: the ranks that the others wait for, and both groups of each call that splits them.
 */
void summary_add_waiting(struct summary *summary, const struct overview *overview);

/*
 * Its part that only a page has: the numbers for the plots, whose size does not grow with the job.
 */
void summary_add_plots(struct summary *summary, const struct overview *overview);

#endif
