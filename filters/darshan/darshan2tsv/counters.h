/* The counters of the modules whose records have a fixed size, in their stored order. */
#ifndef DARSHAN2TSV_COUNTERS_H
#define DARSHAN2TSV_COUNTERS_H

#include <stdint.h>

enum { MOST_COUNTERS = 138, BIN_COUNT = 10 };

/* The largest size in each bin, for a person. */
extern const char *const bin_titles[BIN_COUNT];

/* How a counter's 8 bytes are read, and its unit. */
enum kind {
	CALLS,
	BYTES,
	PLAIN,     /* a mode, a rank, a flag or a number of elements */
	RECORD_ID, /* unsigned; 0 is none, and is written as such */
	FILE_ID,   /* the same, but stored before all other counters */
	SECONDS,   /* from here on they are doubles */
	SECONDS_SQUARED,
	BYTES_SQUARED,
	KIND_COUNT
};

/* What a counter means to a summary. Those of one role add up. */
enum role {
	NO_ROLE,
	OPENS,
	READS,
	WRITES,
	INDEPENDENT_READS, /* which are READS and WRITES too */
	INDEPENDENT_WRITES,
	BYTES_READ,
	BYTES_WRITTEN,
	SEQUENTIAL,
	UNALIGNED,
	FLUSHES,
	WHOLE_READS, /* no counter has it: how often a file was opened and read to its end */
	READ_SIZES,  /* calls, in BIN_COUNT bins */
	WRITE_SIZES = READ_SIZES + BIN_COUNT,
	READ_TIME = WRITE_SIZES + BIN_COUNT, /* from here on they are times */
	WRITE_TIME,
	META_TIME,
	SUMMED_ROLES,
	LAST_BYTE_READ = SUMMED_ROLES,
	SLOWEST_TIME, /* these three are set only in a record that all ranks share */
	SLOWEST_RANK,
	SLOWEST_BYTES,
	ROLE_COUNT
};

struct counter {
	const char *name; /* after the module's prefix */
	enum kind kind;
	enum role role;
	uint32_t since; /* the first version of the module that stores it, if not the oldest */
	uint32_t until; /* the last, for one that is retired and gets no row */
};

/* Each up to an entry of no name. */
extern const struct counter posix_counters[], mpiio_counters[], stdio_counters[];
extern const struct counter h5f_counters[], h5d_counters[];
extern const struct counter pnetcdf_file_counters[], pnetcdf_var_counters[];
extern const struct counter dfs_counters[], daos_counters[];

#endif
