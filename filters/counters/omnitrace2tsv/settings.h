#ifndef OMNITRACE2TSV_SETTINGS_H
#define OMNITRACE2TSV_SETTINGS_H

#include "common/extract/profile.h"
#include "filters/counters/sockets.h"

struct settings {
	struct extract_options extract;
	struct profile_options profile;
	struct sockets sockets;
	bool all, cumulative, differences, statistics;

	/* Shared by all inputs: with no --sockets, the one CPU that their events may name. */
	bool has_cpu;
	uint64_t cpu;

	/* Also shared: when the last trace with energy began and ended. */
	struct period {
		uint64_t first, last;
	} metered;
	bool warned_of_overlap;
};

#endif
