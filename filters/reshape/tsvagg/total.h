/* The part that adds up and counts a column's values, which most queries have. */
#ifndef TSVAGG_TOTAL_H
#define TSVAGG_TOTAL_H

#include "filters/reshape/tsvagg/sums.h"

/* Two fifths of a struct total while it is narrow. With many groups, the time is cache misses. */
struct packed_total {
	union {
		int64_t digits;
		struct total *wide;
	};
	uint32_t count;
	int scale; /* 0 before the first value, and TOTAL_WIDE once it has outgrown these fields */
};

enum { TOTAL_WIDE = -1 };

extern const struct part part_total;

/* What the result points to still belongs to `packed`. */
static inline struct total total_unpack(const struct packed_total *packed)
{
	if (packed->scale == TOTAL_WIDE)
		return *packed->wide;
	return (struct total){
		{packed->digits, NULL, packed->scale ? packed->scale - SCALE_BIAS : 0},
		packed->count};
}

#endif
