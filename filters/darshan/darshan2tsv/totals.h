/*
 * A log's I/O, added up for each layer and, if asked, for each file. Layers pass the same bytes on
 * to each other, so only those that reach the storage add up to the job's.
 *
 * Impossible values are left out. Only a layer's slowest_time takes the values as they are stored,
 * so that it is darshan-parser's.
 */
#ifndef DARSHAN2TSV_TOTALS_H
#define DARSHAN2TSV_TOTALS_H

#include "filters/darshan/darshan2tsv/activity.h"

/* For each role: an integer, or from READ_TIME on a double. Times are summed over the ranks. */
struct sums {
	union word of[SUMMED_ROLES];
};

static inline double sums_bytes(const struct sums *sums)
{
	return (double)sums->of[BYTES_READ].integer + (double)sums->of[BYTES_WRITTEN].integer;
}

static inline double sums_operations(const struct sums *sums)
{
	return (double)sums->of[READS].integer + (double)sums->of[WRITES].integer;
}

static inline double sums_time(const struct sums *sums)
{
	return sums->of[META_TIME].real + sums->of[READ_TIME].real + sums->of[WRITE_TIME].real;
}

/* The POSIX reads and writes of that many ranks that went back to an earlier offset; may be < 0. */
double sums_backward(const struct sums *sums, int64_t ranks);

/* A count that would overflow stays as it is, and makes this false. */
bool sums_add(struct sums *sums, const struct sums *more);

/* One file as one layer saw it. */
struct file {
	enum module_id module;
	uint64_t id;
	struct location location;
	struct sums sums;
	int64_t ranks; /* that have a record of it, or share one */
	int64_t slowest_rank;
	double slowest_time, slowest_meta_time;

	/* The rank with the most bytes. A shared record has only those of its slowest rank. */
	int64_t busiest_rank;
	double busiest_bytes;
	int64_t stripes;    /* 0 unless it is known to be on Lustre */
	double mpiio_bytes; /* that the program moved to and from it through MPI-IO */
};

struct layer {
	uint64_t records, files, impossible;
	struct sums sums;
	bool has_sizes;
	double slowest_time; /* darshan-parser's agg_time_by_slowest */
	double sound_time;   /* the same without impossible values */
};

/* In MiB/s: darshan-parser's agg_perf_by_slowest. */
double layer_bandwidth(const struct layer *layer);

/* Zero it, and do not move it. */
struct totals {
	struct reader reader;
	struct layer layers[MODULE_COUNT];
	unsigned storage; /* the set of layers that have no other beneath them */
	struct sums job;  /* of those */
	double io_time;   /* an estimate of the slowest rank's time in I/O */

	struct file *files; /* the costliest first */
	size_t file_count, file_capacity;
	struct strings copies; /* of the locations of DAOS, which outlive their records here */
	struct activity activity;
};

enum detail { BY_LAYER, BY_FILE, OVER_TIME }; /* each has all of the one before */

/* Reads the whole log. It warns of impossible values, and leaves faults in the input. */
void totals_read(struct totals *totals, struct input *input, unsigned set, enum detail detail);

void totals_free(struct totals *totals);

#endif
