/* Many threads, processes and events may have read one meter. This says whose readings count. */
#ifndef FILTERS_COUNTERS_COVER_H
#define FILTERS_COUNTERS_COVER_H

#include "common/number/number.h"

/* How much of a meter's work one series of readings saw. */
struct cover {
	int64_t nanoseconds;  /* 0 with no times */
	struct number joules; /* missing if an interval's are */
};

/* Positive if `a` saw more. Where the times do not tell, more joules mean a longer cover. */
static inline int cover_compare(struct cover a, struct cover b)
{
	if (a.nanoseconds != b.nanoseconds)
		return a.nanoseconds > b.nanoseconds ? 1 : -1;
	if (!number_present(a.joules) || !number_present(b.joules))
		return number_present(a.joules) - number_present(b.joules);
	return number_compare(a.joules, b.joules);
}

#endif
