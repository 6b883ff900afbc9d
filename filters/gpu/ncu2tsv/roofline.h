/* A launch's place in a roofline plot: its floating-point work against its traffic to DRAM. */
#ifndef NCU2TSV_ROOFLINE_H
#define NCU2TSV_ROOFLINE_H

#include "filters/gpu/ncu2tsv/launch.h"

enum { PRECISIONS = 3 };

/* Of one invocation. A failed launch has missing numbers, and so may the peaks. */
struct roofline_point {
	const char *precision;
	struct number flop, bytes, seconds;
	struct number peak_flop_per_s, peak_bytes_per_s;
};

/* A point for each precision that has its counters. None means that counters are lacking. */
size_t roofline_find(const struct launch *launch, struct roofline_point points[PRECISIONS]);

#endif
