/*
 * Who waits for whom. Time in MPI is mostly spent waiting, so the ranks that hold a job up are
 * those with the least of it.
 */
#ifndef APMPI2TSV_WAITING_H
#define APMPI2TSV_WAITING_H

#include "filters/darshan/apmpi2tsv/overview.h"
#include "filters/darshan/summary.h"

/* Names the ranks that the others wait for, and both groups of each call that splits the ranks. */
void waiting_add_findings(struct summary *summary, const struct overview *overview);

#endif
