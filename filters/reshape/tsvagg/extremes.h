/* The part that keeps the least and the greatest value. */
#ifndef TSVAGG_EXTREMES_H
#define TSVAGG_EXTREMES_H

#include "filters/reshape/tsvagg/part.h"

enum end { LEAST, GREATEST };

/* Half the size of two numbers while both are narrow, which counts with millions of groups. */
struct extremes {
	union {
		int64_t digits[2];
		struct number *wide; /* two */
	};
	/* 0 before the first value, and EXTREMES_WIDE from the first that is not narrow. */
	int scales[2];
};

enum { EXTREMES_WIDE = -1 };

extern const struct part part_extremes;

/* Missing if there was no value. */
static inline struct number extremes_get(const struct extremes *extremes, enum end end)
{
	if (extremes->scales[end] > 0)
		return number_finite(extremes->digits[end], extremes->scales[end] - SCALE_BIAS);
	return extremes->scales[end] == EXTREMES_WIDE ? extremes->wide[end]
	                                              : (struct number){.kind = NUMBER_MISSING};
}

/* Whether `a` is less than `b` by `direction`, or `b` is missing. Most columns keep one scale. */
static inline bool number_beats(const struct number *a, const struct number *b, int direction)
{
	if (a->exponent == b->exponent && a->kind == NUMBER_FINITE && b->kind == NUMBER_FINITE)
		return direction < 0 ? a->digits < b->digits : a->digits > b->digits;
	return b->kind == NUMBER_MISSING || number_compare(*a, *b) * direction > 0;
}

#endif
