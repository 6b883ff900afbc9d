/* Reads the APMPI records of a binary log, in one forward pass. See reader.h. */
#ifndef APMPI2TSV_BINARY_H
#define APMPI2TSV_BINARY_H

#include "filters/darshan/apmpi2tsv/profile.h"
#include "filters/darshan/container.h"

enum { RANK_RECORD_SIZE = 5232 };

/* Set the first two fields and zero the rest. */
struct binary {
	struct input *input;
	struct profile *profile;

	struct darshan_log log;
	char record[RANK_RECORD_SIZE];
	size_t filled; /* how much of the next record is there already */
	uint64_t records;
};

void binary_start(struct binary *binary);
bool binary_next(struct binary *binary, struct rank *rank);

#endif
