/* How the mean of one key's values differs between two sides. */
#ifndef TSVDIFF_CHANGE_H
#define TSVDIFF_CHANGE_H

#include "common/number/sum.h"
#include "filters/compare/gate.h"

/* One row's value. If `runs` is not 0, it is the mean of so many, with that standard error. */
struct reading {
	struct number value;
	uint32_t runs;
	double error; /* as a share of the value */
};

/* A zeroed side has no values. */
struct side {
	struct sum sum, squares;
	struct number least, most;
	uint64_t count;
	uint32_t runs; /* these two are the reading's, while there is just one */
	double error;
};

/* A missing value is left out. */
void side_add(struct side *side, const struct reading *reading);

/* Takes the values so far from `unit` to its base. */
void side_rescale(struct side *side, const struct unit *unit);

static inline uint64_t side_runs(const struct side *side)
{
	return side->runs > 0 ? side->runs : side->count;
}

/* Missing with no values, or with both infinities. */
struct number side_mean(const struct side *side);

/* Both means and their difference, times `weight`: whole multiples of sums, so they are exact. */
struct change {
	struct number base, new, difference, weight;
};

/* The sides must have means. */
struct change change_between(const struct side *base, const struct side *new);

/* |difference / base|, which is infinite for any change from 0 or from infinity. */
struct number change_size(const struct change *change);

/* Whether that size is past the limit, once `allowance` is taken off the difference. */
bool change_exceeds(const struct change *change, const struct limit *limit,
                    struct number allowance);

/* Whether every new value is past the limit against every old one. They must be finite. */
bool sides_are_apart(const struct side *base, const struct side *new, bool is_rise,
                     const struct limit *limit);

/* Welch's 95% interval. It is missing unless each side has two runs or more, all finite. */
struct interval {
	struct number low, high;
};
struct interval welch_interval(const struct side *base, const struct side *new,
                               struct number difference);

#endif
