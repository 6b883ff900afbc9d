/*
 * A change is recent from the night on which the history first showed it. The gate keeps no state,
 * so that night is found by searching the history again as it stood on earlier nights.
 */
#ifndef TSVSTEPS_RECENCY_H
#define TSVSTEPS_RECENCY_H

#include "filters/compare/tsvsteps/findings.h"

/* Sets `is_recent` of the changes. One that is past a limit counts as shown once it was past it. */
void recency_find(const struct inquiry *inquiry, struct finding *finding,
                  const struct nights *nights);

#endif
