/* Finding the runs that RUNS names, and the state that each is in. */
#ifndef PERFPIPE_SWEEP_SURVEY_H
#define PERFPIPE_SWEEP_SURVEY_H

#include "filters/sweep/perfpipe-sweep/plan.h"

/*
 * Adds each file that a word of `words` names or matches, once: words in order, a word's matches
 * in the order of expand(). A name that cannot be read counts too, and then fails as a run.
 * Whatever else leads to no run draws a warning. The plan must have its settings.
 */
void survey_runs(struct plan *plan, struct text words);

#endif
