/* The lasting levels of one series. The same values always give the same answer. */
#ifndef TSVSTEPS_DETECT_H
#define TSVSTEPS_DETECT_H

#include <stdbool.h>
#include <stddef.h>

struct plateau {
	size_t start; /* its first night */
	double mean,
		noise; /* without bad nights, in the unit of the values; noise is a deviation */
	bool drifted;  /* the series came to it by a slope */
};

struct detection {
	struct plateau *plateaus; /* the caller frees them */
	size_t count;
	size_t leap; /* how many last nights, 1 or 2, lie far outside all earlier noise; or 0 */
};

/* `values` has one finite number for each night, and there must be one. */
struct detection detect(const double *values, size_t count);

#endif
