/* The MPI calls that APMPI records, in the order of its counters. */
#ifndef APMPI2TSV_CALLS_H
#define APMPI2TSV_CALLS_H

#include <stdbool.h>

enum { CALL_COUNT = 74 };

struct call {
	const char *name;
	bool sized;         /* it has bytes and size bins */
	bool synced;        /* a build with collective sync times a barrier before it */
	bool waits_for_all; /* no rank leaves it before the last has come */
};

extern const struct call calls[CALL_COUNT];

#endif
