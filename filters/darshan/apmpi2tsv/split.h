/* Two groups of ranks, whose times in a call lie close to two levels, with hardly any between. */
#ifndef APMPI2TSV_SPLIT_H
#define APMPI2TSV_SPLIT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct rank_time {
	int64_t rank;
	double seconds;
};

/* By rising rank. A rank that is not among them spent no time. */
struct rank_times {
	struct rank_time *items;
	size_t count, capacity;
};

void rank_times_add(struct rank_times *times, int64_t rank, double seconds);

struct group {
	int64_t ranks;
	double mean;
};

struct split {
	struct group longer, shorter;
	double edge; /* the least time in the longer group */
};

/* Of a job of that many ranks. False if they do not fall into two groups. */
bool split_find(struct split *split, const struct rank_times *times, int64_t ranks);

#endif
