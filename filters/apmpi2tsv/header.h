/* The start of a binary Darshan 3 log: its map of regions, and the job record that follows. */
#ifndef APMPI2TSV_HEADER_H
#define APMPI2TSV_HEADER_H

#include "common/darshan/region.h"
#include "filters/apmpi2tsv/profile.h"

enum { MOST_SLOTS = 64 };

/* Of stored bytes, from the start of the log. */
struct extent {
	uint64_t offset, length;
};

struct header {
	const struct layout *layout;
	bool swapped; /* the writer's byte order is not ours */
	enum compression compression;
	uint64_t size, partial_slots;
	struct extent names, modules[MOST_SLOTS];
	uint32_t module_versions[MOST_SLOTS];
};

static inline uint64_t extent_end(struct extent extent)
{
	return extent.length > UINT64_MAX - extent.offset ? UINT64_MAX
	                                                  : extent.offset + extent.length;
}

static inline uint64_t header_word(const struct header *header, const char *bytes)
{
	uint64_t word;

	memcpy(&word, bytes, sizeof word);
	return header->swapped ? __builtin_bswap64(word) : word;
}

/* Whether a binary log of any version comes next. Takes nothing from the input. */
bool header_is_next(struct input *input);

/*
 * Reads the header and the job region into `profile`, and returns how many bytes that took. A
 * damaged job region is no failure, only noted there.
 */
uint64_t header_read(struct header *header, struct input *input, struct profile *profile);

/* The slot of APMPI, or 0 in a version that has none. Slot 0 is never used. */
size_t header_apmpi_slot(const struct header *header);

#endif
