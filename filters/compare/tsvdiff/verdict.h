/* The last word: messages on what fails a check or was not checked, and the exit status. */
#ifndef TSVDIFF_VERDICT_H
#define TSVDIFF_VERDICT_H

#include "filters/compare/tsvdiff/comparison.h"

struct checks {
	bool fail_missing, fail_unsure;
	bool is_history;
};

static inline bool has_checks(const struct checks *checks, const struct comparison *comparison)
{
	return checks->fail_missing || number_present(comparison->above) ||
	       number_present(comparison->below);
}

/* The comparison must have been written. */
int verdict(const struct checks *checks, const struct comparison *comparison,
            const struct repeats *repeats);

#endif
