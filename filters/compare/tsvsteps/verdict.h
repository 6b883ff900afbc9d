/* What tsvsteps has the gate say: what fails, what may soon, and what could not be checked. */
#ifndef TSVSTEPS_VERDICT_H
#define TSVSTEPS_VERDICT_H

#include "filters/compare/tsvsteps/findings.h"

void verdict_say(struct inquiry *inquiry);

#endif
