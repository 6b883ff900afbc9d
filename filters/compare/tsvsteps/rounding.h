/* Levels and changes as they are written, with no more digits than the noise leaves a meaning. */
#ifndef TSVSTEPS_ROUNDING_H
#define TSVSTEPS_ROUNDING_H

#include "common/number/format.h"
#include "filters/compare/tsvsteps/detect.h"

enum { NOISE_DIGITS = 3 };

/* Without the error that taking a mean leaves in a double's last digit. */
struct number decimal_of(double value);

/* Rounds `number` where so many digits of `guide` end, but keeps as many of its own. */
struct number round_like(struct number number, struct number guide, int digits);

struct number round_noise(struct level level);
struct number round_level(const struct detection *detection, struct level level);

/* after / before, with four digits of the change. Missing from 0. */
struct number ratio_between(struct number before, struct number after);

/* The change as a percentage of |before|, to three digits. Missing from 0. */
struct number percent_between(struct number before, struct number after);

/* "+8.6%", or "from 0". */
struct change_text {
	char string[FORMAT_SIZE + 4];
};
struct change_text change_between(struct number before, struct number after);

#endif
