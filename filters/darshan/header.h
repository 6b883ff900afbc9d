/* The header of a binary Darshan 3 log: its byte order, and its map of regions. */
#ifndef FILTERS_DARSHAN_HEADER_H
#define FILTERS_DARSHAN_HEADER_H

#include "filters/darshan/region.h"

enum { MOST_SLOTS = 64 };

/* Of stored bytes, from the start of the log. */
struct extent {
	uint64_t offset, length;
};

/* What a format version decides. */
struct format {
	const char *version;
	size_t flags_at, names_at, slots;
	const char *const *modules; /* by slot, as darshan-parser names them; NULL if unknown */
	bool has_nanoseconds;
	bool names_have_lengths; /* in place of a NUL at their end */
};

/* Slot 0 is never used. */
struct header {
	const struct format *format;
	bool swapped; /* the writer's byte order is not ours */
	enum compression compression;
	uint64_t size, partial_slots;
	struct extent names, modules[MOST_SLOTS];
	uint32_t module_versions[MOST_SLOTS];
};

/* Development builds of 2022 put the header of 3.41 before the older job record and slots. */
extern const struct format early_341;

static inline uint64_t extent_end(struct extent extent)
{
	return extent.length > UINT64_MAX - extent.offset ? UINT64_MAX
	                                                  : extent.offset + extent.length;
}

/* The 8 or 4 bytes of a number, in our byte order. */
static inline uint64_t header_word(const struct header *header, const char *bytes)
{
	uint64_t word;

	memcpy(&word, bytes, sizeof word);
	return header->swapped ? __builtin_bswap64(word) : word;
}
uint32_t header_half_word(const struct header *header, const char *bytes);

/* Whether a binary log of any version comes next. Takes nothing from the input. */
bool header_is_next(struct input *input);

bool header_read(struct header *header, struct input *input);

/* The module in a slot ran out of memory and dropped records, perhaps all. */
static inline bool header_is_partial(const struct header *header, size_t slot)
{
	return header->partial_slots >> slot & 1;
}

static inline bool header_has_module(const struct header *header, size_t slot)
{
	return header->modules[slot].length > 0 || header_is_partial(header, slot);
}

/*
 * The header has no checksum. This is false if its map has lost a module's region: a module has
 * only one of a version and a place, or compressed regions, which Darshan writes back to back,
 * leave a gap.
 */
bool header_map_is_whole(const struct header *header);

/* The slot of a module, or 0 in a version that has none for it. */
size_t header_find_slot(const struct header *header, const char *module);

/* Appends the names of all modules, or of the partial ones, with commas; SLOTn if unknown. */
void header_list_modules(const struct header *header, bool only_partial, struct buffer *list);

#endif
