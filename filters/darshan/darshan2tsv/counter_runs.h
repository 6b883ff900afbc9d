/* Runs of counters that several modules have in common, for their tables. */
#ifndef DARSHAN2TSV_COUNTER_RUNS_H
#define DARSHAN2TSV_COUNTER_RUNS_H

#include "filters/darshan/darshan2tsv/counters.h"

/* clang-format off */
#define BYTES_MOVED \
	{"BYTES_READ", BYTES, BYTES_READ}, {"BYTES_WRITTEN", BYTES, BYTES_WRITTEN}

#define SIZES_OF_LONGEST_CALLS \
	{"MAX_READ_TIME_SIZE", BYTES}, {"MAX_WRITE_TIME_SIZE", BYTES}

#define SIZE_BINS(start, first) \
	{start "0_100", CALLS, (first)},       {start "100_1K", CALLS, (first) + 1}, \
	{start "1K_10K", CALLS, (first) + 2},  {start "10K_100K", CALLS, (first) + 3}, \
	{start "100K_1M", CALLS, (first) + 4}, {start "1M_4M", CALLS, (first) + 5}, \
	{start "4M_10M", CALLS, (first) + 6},  {start "10M_100M", CALLS, (first) + 7}, \
	{start "100M_1G", CALLS, (first) + 8}, {start "1G_PLUS", CALLS, (first) + 9}

/* The four commonest values of something. */
#define COMMONEST(start, end, kind) \
	{start "1_" end, kind}, {start "2_" end, kind}, {start "3_" end, kind}, {start "4_" end, kind}

#define DIMENSIONS(start, kind) \
	{start "_D1", kind}, {start "_D2", kind}, {start "_D3", kind}, {start "_D4", kind}, \
	{start "_D5", kind}

#define ARRAY_ACCESS(start) \
	{start "_ACCESS", BYTES}, DIMENSIONS(start "_LENGTH", PLAIN), DIMENSIONS(start "_STRIDE", PLAIN)

#define COMMONEST_ARRAY_ACCESSES \
	ARRAY_ACCESS("ACCESS1"), ARRAY_ACCESS("ACCESS2"), ARRAY_ACCESS("ACCESS3"), \
	ARRAY_ACCESS("ACCESS4"), COMMONEST("ACCESS", "COUNT", CALLS)

#define EXTREME_RANKS \
	{"FASTEST_RANK", PLAIN},               {"FASTEST_RANK_BYTES", BYTES}, \
	{"SLOWEST_RANK", PLAIN, SLOWEST_RANK}, {"SLOWEST_RANK_BYTES", BYTES, SLOWEST_BYTES}

/* The start of the first close and the end of the last open came with version `later`. */
#define TIMESTAMPS(later) \
	{"F_OPEN_START_TIMESTAMP", SECONDS},  {"F_READ_START_TIMESTAMP", SECONDS}, \
	{"F_WRITE_START_TIMESTAMP", SECONDS}, {"F_CLOSE_START_TIMESTAMP", SECONDS, .since = (later)}, \
	{"F_OPEN_END_TIMESTAMP", SECONDS, .since = (later)}, {"F_READ_END_TIMESTAMP", SECONDS}, \
	{"F_WRITE_END_TIMESTAMP", SECONDS},   {"F_CLOSE_END_TIMESTAMP", SECONDS}

#define TIMES \
	{"F_READ_TIME", SECONDS, READ_TIME}, {"F_WRITE_TIME", SECONDS, WRITE_TIME}, \
	{"F_META_TIME", SECONDS, META_TIME}, \
	{"F_MAX_READ_TIME", SECONDS}, {"F_MAX_WRITE_TIME", SECONDS}

#define EXTREME_TIMES \
	{"F_FASTEST_RANK_TIME", SECONDS}, {"F_SLOWEST_RANK_TIME", SECONDS, SLOWEST_TIME}

#define VARIANCES \
	{"F_VARIANCE_RANK_TIME", SECONDS_SQUARED}, {"F_VARIANCE_RANK_BYTES", BYTES_SQUARED}
/* clang-format on */

#endif
