/* A whole profile added up: each call over all ranks, and the ranks at either end. */
#ifndef APMPI2TSV_OVERVIEW_H
#define APMPI2TSV_OVERVIEW_H

#include "filters/darshan/apmpi2tsv/reader.h"
#include "filters/darshan/apmpi2tsv/split.h"

enum { LISTED_RANKS = 3 };

/* Times are in seconds. */
struct call_sum {
	const struct call *call;
	uint128 count, bytes, bins[BIN_COUNT];
	long double time, sync_time;
	double imbalance; /* the longest time of a rank over the mean; 0 if there is no time */
	struct rank_times callers; /* with the sync time */
	bool is_split;
	struct split split;

	double longest, first_time; /* in the unit of the profile; rank 0's time breaks ties */
};

struct listed_rank {
	int64_t number;
	char node[NODE_SIZE + 1];
	double time;
};

/* Zero it, and do not move it. */
struct overview {
	struct reader reader;
	struct call_sum sums[CALL_COUNT]; /* by falling time; those never made are last */
	int64_t ranks;                    /* with those that are known to have made no call */
	long double time;                 /* of all of them in MPI */
	uint128 bins[BIN_COUNT];          /* of all calls */
	struct rank_times totals;         /* of each rank that has a record */
	struct listed_rank most[LISTED_RANKS], least[LISTED_RANKS];
	size_t listed;
};

/* Reads the whole log. Faults are left in the input, and a log without ranks is one. */
void overview_read(struct overview *overview, struct input *input);

static inline double overview_mean_time(const struct overview *overview)
{
	return (double)(overview->time / (long double)overview->ranks);
}

void overview_free(struct overview *overview);

#endif
