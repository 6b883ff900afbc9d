/* The lasting changes of one series. The same values always give the same answer. */
#ifndef TSVSTEPS_DETECT_H
#define TSVSTEPS_DETECT_H

#include <stdbool.h>
#include <stddef.h>

/* In the unit of the values, without bad nights. The noise is a standard deviation. */
struct level {
	double mean, noise;
};

/* A step, or a drift. Steps may lie within a drift, whose size then leaves them out. */
struct change {
	size_t left;    /* the last night at the old level */
	size_t reached; /* the first at the new one, which for a step is the next */
	struct level before, after;
};

static inline bool change_is_drift(const struct change *change)
{
	return change->reached > change->left + 1;
}

struct detection {
	struct change *changes; /* in the order of `reached` */
	size_t count;
	size_t leap; /* how many last nights, 1 or 2, lie far outside all earlier noise; or 0 */

	/* The series is its plateaus, plus a trend if it has a drift. */
	struct plateau *plateaus;
	size_t plateau_count;
	double *trend;  /* for each night, or NULL */
	bool is_scaled; /* the trend is the logarithm of a factor, and not a term */
};

/* `values` has one finite number for each night, and there must be one. */
struct detection detect(const double *values, size_t count);
void detection_free(struct detection *detection);

struct level detection_level(const struct detection *detection, size_t night);

/* The level that the drifts alone make of that of the night `from`, by the night `to`. */
struct level detection_drifted(const struct detection *detection, size_t from, size_t to);

#endif
