/*
 * The ranks of a Darshan log, binary or as darshan-parser's text, in rising order:
 *
 *	reader_start(&reader, &input);
 *	while (reader_next(&reader))
 *		use(&reader.rank);
 *	reader_free(&reader);
 *
 * Faults are left in the input. A log without APMPI data is none: it has no ranks.
 */
#ifndef APMPI2TSV_READER_H
#define APMPI2TSV_READER_H

#include "filters/darshan/apmpi2tsv/binary.h"
#include "filters/darshan/apmpi2tsv/listing.h"

/* Welford's running mean, and the sum of squared distances from it. */
struct spread {
	long double count, mean, squares;
};

struct reader {
	struct profile profile; /* `sync` may turn true at any rank if there is no header record */
	struct rank rank;       /* with its totals, which are added up if the runtime did not */
	int64_t records;        /* how many so far */

	struct input *input;
	bool is_binary;
	struct binary binary;
	struct listing listing;
	struct spread times, sync_times;
	uint64_t ruined_counts; /* see faults.h */
};

/* Reads up to the first rank. The reader must not move afterwards. */
void reader_start(struct reader *reader, struct input *input);

/* At the end, this completes the profile with the sync flag and the variances. */
bool reader_next(struct reader *reader);

/* False while the latest rank is part of a compressed stream whose checksum is still to come. */
static inline bool reader_has_checked(const struct reader *reader)
{
	return !reader->binary.log.region.in_stream;
}

void reader_warn_if_partial(const struct reader *reader);

void reader_free(struct reader *reader);

#endif
