/* The part that keeps every value, for exact quantiles. */
#ifndef TSVAGG_SAMPLE_H
#define TSVAGG_SAMPLE_H

#include "filters/reshape/tsvagg/blocks.h"
#include "filters/reshape/tsvagg/part.h"

/* Eight bytes a value while they all fit in 63 bits at one scale; from then on, whole numbers. */
struct sample {
	struct block *blocks; /* the values before those of the array, which is then not empty */
	union {
		int64_t *narrow;
		struct number *wide;
	};
	size_t count, capacity;
	uint32_t split;   /* no value before this place exceeds one from it on */
	int16_t exponent; /* of the narrow values */
	bool is_wide, is_sorted;
};

extern const struct part part_sample;

/*
 * As R's type 7, for a share from 0 to 1. It copies the values into one array and reorders them, so
 * none may be added after it, and the sample should be released soon.
 */
struct number sample_quantile(struct sample *sample, struct number share);

#endif
