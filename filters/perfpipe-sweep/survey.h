/* Finding the runs that RUNS names. */
#ifndef PERFPIPE_SWEEP_SURVEY_H
#define PERFPIPE_SWEEP_SURVEY_H

#include "filters/perfpipe-sweep/plan.h"

/* Takes the next word off RUNS, in which a backslash protects a blank. False if none is left. */
bool survey_take_word(struct text *rest, struct text *word);

/*
 * Adds each file that a word of `words` names or matches, once: words in order, a word's matches
 * in byte order. A plain name counts even if it is absent, and then fails as a run. The plan must
 * have its settings.
 */
void survey_runs(struct plan *plan, struct text words);

#endif
