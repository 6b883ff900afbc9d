/* Reads the APMPI records of a binary log, in one forward pass. See reader.h. */
#ifndef APMPI2TSV_BINARY_H
#define APMPI2TSV_BINARY_H

#include "filters/apmpi2tsv/header.h"

enum { RANK_RECORD_SIZE = 5232 };

/* Set the first two fields and zero the rest. */
struct binary {
	struct input *input;
	struct profile *profile;

	struct header header;
	uint64_t position; /* in the log; while APMPI's region is open, of its end */
	struct region region;
	char record[RANK_RECORD_SIZE];
	size_t filled; /* how much of the next record is there already */
	uint64_t records;
};

void binary_start(struct binary *binary);
bool binary_next(struct binary *binary, struct rank *rank);

/* After the last record: passes over the rest of the log. */
void binary_finish(struct binary *binary);

void binary_free(struct binary *binary);

#endif
