#ifndef OMNITRACE2TSV_SETTINGS_H
#define OMNITRACE2TSV_SETTINGS_H

#include "common/extract/profile.h"
#include "filters/counters/sockets.h"

struct settings {
	struct extract_options extract;
	struct profile_options profile;
	struct sockets sockets;
	bool cumulative, differences, statistics;

	/* Shared by all inputs: with no --sockets, the one CPU that their events may name. */
	bool has_cpu;
	uint64_t cpu;
};

#endif
