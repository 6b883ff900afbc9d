/* What a Darshan log says of a job and its ranks, whether it comes as the log or as text. */
#ifndef APMPI2TSV_PROFILE_H
#define APMPI2TSV_PROFILE_H

#include "common/base/buffer.h"
#include "filters/darshan/apmpi2tsv/calls.h"

/* Every rank's record has the same id. */
#define HEADER_RECORD_ID UINT64_C(7713204788897956166)
#define RANK_RECORD_ID UINT64_C(2250748219237254214)

enum { BIN_COUNT = 6, NODE_SIZE = 128, MOST_RANKS = 1000000000 };

/* For a person. */
extern const char *const bin_titles[BIN_COUNT];

/* In the order of the columns of --job. */
enum fact {
	FACT_VERSION,
	FACT_JOB_ID,
	FACT_USER_ID,
	FACT_START,
	FACT_END,
	FACT_RUN_TIME,
	FACT_RANKS,
	FACT_COMMAND,
	FACT_MODULES,
	FACT_SYNC,
	FACT_VARIANCE,
	FACT_SYNC_VARIANCE,
	FACT_PARTIAL_MODULES,
	FACT_COUNT
};

/* A zeroed profile knows nothing. */
struct profile {
	struct buffer facts[FACT_COUNT]; /* empty if unknown, as is a variance left at 0 */
	int64_t ranks;                   /* 0 if unknown */
	bool job_damaged;                /* so only the version and the modules are known */
	bool unfinished;        /* one rank's mmap file, of a job that never reached MPI_Finalize */
	bool has_apmpi;         /* it is among the modules */
	bool partial;           /* APMPI ran out of memory and dropped records */
	bool has_header_record; /* APMPI's, with the sync flag and the variances */
	bool sync;              /* sync times were recorded */
	bool in_microseconds;   /* text has six decimals, so its times are held as whole numbers */
};

/* One call on one rank. Times are in seconds, unless the profile says otherwise. */
struct tally {
	uint64_t count, bytes, bins[BIN_COUNT];
	double total_time, min_time, max_time, sync_time;
};

struct totals {
	double time; /* with the sync time */
	double sync_time;
};

struct rank {
	int64_t number;
	char node[NODE_SIZE + 1];
	struct tally tallies[CALL_COUNT];
	struct totals totals; /* 0 where the runtime did not add them up */
};

/* Appends a module's name to FACT_MODULES or FACT_PARTIAL_MODULES. */
void profile_add_module(struct profile *profile, enum fact list, struct text name);

/* Whether a rank that has no record is known to have made no call. */
static inline bool profile_is_whole(const struct profile *profile)
{
	return !profile->partial && !profile->unfinished;
}

void profile_free(struct profile *profile);

/* Adds up the chosen calls, or all for NULL. In the runtime's order, so with its last digits. */
struct totals rank_add_up(const struct rank *rank, const bool chosen[CALL_COUNT]);

/*
 * False if no messages of the sizes in the bins can make up the bytes. The runtime multiplies count
 * by type size in 32 bits, so a message of 2 GiB or more wraps around.
 */
bool tally_bytes_fit_bins(const struct tally *tally);

#endif
