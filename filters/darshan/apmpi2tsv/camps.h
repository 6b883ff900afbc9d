/* Two camps: ranks whose times in a call lie close to two levels, far apart, with none between. */
#ifndef APMPI2TSV_CAMPS_H
#define APMPI2TSV_CAMPS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct camp {
	int64_t ranks;
	double mean;
};

struct camps {
	struct camp slow, fast;
};

/* Sorts `times`. `zeros` more ranks spent no time. False if they do not fall into two camps. */
bool camps_find(struct camps *camps, double *times, size_t count, int64_t zeros);

#endif
