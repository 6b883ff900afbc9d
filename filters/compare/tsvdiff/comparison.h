/* The table of changes, and the verdict on each. */
#ifndef TSVDIFF_COMPARISON_H
#define TSVDIFF_COMPARISON_H

#include "common/table/ranking.h"
#include "filters/compare/tsvdiff/repeats.h"

enum status {
	STATUS_PLAIN,
	STATUS_NOISE,
	STATUS_UNSURE, /* noise that is past a limit */
	STATUS_ABOVE,
	STATUS_BELOW,
	STATUS_ONLY_BASE,
	STATUS_ONLY_NEW,
	STATUS_NO_VALUE,
	STATUS_COUNT
};

struct pair {
	struct side base, new;
	uint64_t median_of;   /* if not 0, the one value of `base` stands for so many */
	struct number margin; /* of the history's noise, or missing */
};

struct tally {
	size_t count, first; /* of some keys */
};

static inline void tally_add(struct tally *tally, size_t key)
{
	if (tally->count++ == 0)
		tally->first = key;
}

struct comparison {
	struct pair *pairs;         /* for each key */
	struct number above, below; /* limits in percent, or missing */
	struct tally stale;         /* keys whose last row is older than the last night */

	/* What was written. */
	struct tally tallies[STATUS_COUNT];
	bool rounded;
	bool has_lone_run; /* a key was compared with no interval, for want of repeats */
};

/* Writes a row for each key: the largest relative change first, and keys without one last. */
void comparison_write(struct comparison *comparison, const struct repeats *repeats,
                      struct ranking *ranking);

#endif
