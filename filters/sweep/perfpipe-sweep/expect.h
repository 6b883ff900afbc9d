/* EXPECT: a table of the runs that should exist. */
#ifndef PERFPIPE_SWEEP_EXPECT_H
#define PERFPIPE_SWEEP_EXPECT_H

#include "filters/sweep/perfpipe-sweep/plan.h"

/*
 * Names each of its rows that no row of the joined table agrees with. A single column that the
 * joined table lacks is a list of the runs' paths, or of folders in them.
 */
void expect_check(const struct plan *plan);

#endif
