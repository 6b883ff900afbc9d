/* The table of changes, and the verdict on each. */
#ifndef TSVDIFF_COMPARISON_H
#define TSVDIFF_COMPARISON_H

#include "filters/tsvdiff/change.h"
#include "filters/tsvdiff/repeats.h"

enum status {
	STATUS_PLAIN,
	STATUS_NOISE,
	STATUS_ABOVE,
	STATUS_BELOW,
	STATUS_ONLY_BASE,
	STATUS_ONLY_NEW,
	STATUS_NO_VALUE,
	STATUS_COUNT
};

struct pair {
	struct side base, new;
	uint64_t median_of; /* if not 0, the one value of `base` stands for so many */
};

struct comparison {
	struct pair *pairs;         /* for each key */
	struct number above, below; /* limits in percent, or missing */

	/* What was written. */
	size_t counts[STATUS_COUNT], first_keys[STATUS_COUNT];
	bool rounded;
};

/* Writes a row for each key: the largest relative change first, and keys without one last. */
void comparison_write(struct comparison *comparison, const struct repeats *repeats,
                      struct output *output);

#endif
