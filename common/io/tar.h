/* The headers of a tar archive: v7, ustar, GNU and pax. */
#ifndef COMMON_IO_TAR_H
#define COMMON_IO_TAR_H

#include "common/io/input.h"

enum tar_kind { TAR_OTHER, TAR_FILE, TAR_HARD_LINK, TAR_SYMBOLIC_LINK, TAR_PIECES };

/* Zeroed, it is ready. */
struct tar_entry {
	enum tar_kind kind; /* TAR_PIECES is a file that is sparse, or began in another volume */
	struct buffer path, link;
	uint64_t size; /* of the data that follows, without its padding */
};

/*
 * Reads the headers of the next entry, from the start of a block, and stops at its data. False at
 * the end of the input, which has failed unless it had an archive's closing block.
 */
bool tar_next(struct input *input, struct tar_entry *entry);

void tar_entry_free(struct tar_entry *entry);

static inline uint64_t tar_padded(uint64_t size)
{
	return (size + 511) / 512 * 512;
}

#endif
