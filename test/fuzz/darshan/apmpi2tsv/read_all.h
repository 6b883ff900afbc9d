/* What both targets do with an input: read it to the end, and hold the reader to its contract. */
#ifndef TEST_FUZZ_DARSHAN_APMPI2TSV_READ_ALL_H
#define TEST_FUZZ_DARSHAN_APMPI2TSV_READ_ALL_H

#include <stdlib.h>

#include "filters/darshan/apmpi2tsv/reader.h"
#include "test/fuzz/fuzz.h"

static inline void read_all(struct text bytes)
{
	struct input input = fuzz_input((const uint8_t *)bytes.data, bytes.size);
	struct reader reader;

	reader_start(&reader, &input);
	for (int64_t previous = -1; reader_next(&reader); previous = reader.rank.number) {
		int64_t ranks = reader.profile.ranks > 0 ? reader.profile.ranks : MOST_RANKS;

		if (reader.rank.number <= previous || reader.rank.number >= ranks ||
		    strlen(reader.rank.node) > NODE_SIZE || !reader.profile.has_apmpi)
			abort();
		tally_bytes_fit_bins(&reader.rank.tallies[0]);
	}
	reader_free(&reader);
	input_close(&input);
}

#endif
