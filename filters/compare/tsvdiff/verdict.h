/* What tsvdiff has the gate say: what fails, and what could not be checked. */
#ifndef TSVDIFF_VERDICT_H
#define TSVDIFF_VERDICT_H

#include "filters/compare/tsvdiff/comparison.h"

struct checks {
	bool fail_missing, fail_unsure;
	bool cannot_tell_nights;
};

/* Returns the exit status. The comparison must have been written. */
int verdict_say(struct comparison *comparison, const struct checks *checks);

#endif
