/* The limits past which something is a finding. share/data/darshan/thresholds.tsv explains each. */
#ifndef DARSHAN2TSV_THRESHOLDS_H
#define DARSHAN2TSV_THRESHOLDS_H

struct thresholds {
	double negligible_share, least_cost_share;
	double one_rank_share, one_rank_bytes, one_stripe_bytes;
	double small_size, small_share, unaligned_share, random_share, least_operations;
	double metadata_share, independent_share, independent_operations;
	double stdio_file_bytes, stdio_bytes, excess_share, excess_bytes, least_flushes;
};

/* The installed ones, and over them those in the table `path`, if given. A fault is fatal. */
struct thresholds thresholds_load(const char *path);

#endif
