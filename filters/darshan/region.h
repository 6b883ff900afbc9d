/* One region of a binary log, decompressed: raw bytes, or zlib or bzip2 streams back to back. */
#ifndef FILTERS_DARSHAN_REGION_H
#define FILTERS_DARSHAN_REGION_H

#include "common/io/decoder.h"
#include "common/io/input.h"

/* As the log's header numbers them. */
enum compression { COMPRESSION_ZLIB, COMPRESSION_BZIP2, COMPRESSION_NONE, COMPRESSION_COUNT };

enum region_state {
	REGION_DONE,
	REGION_OPEN,
	REGION_CUT,     /* the input ends, or fails, before the region does */
	REGION_DAMAGED, /* a stream does not decode, or the region ends inside one */
};

#define REGION_TO_THE_END UINT64_MAX

struct region {
	enum region_state state;
	uint64_t left;  /* stored bytes not yet taken from the input */
	bool in_stream; /* the latest bytes have not met their checksum yet */

	struct input *input;
	struct decoder *decoder; /* NULL for raw bytes */
	char *bytes;
	struct text decoded; /* the part of them that is unread */
};

/* Whether this build can decode it. */
bool region_supports(enum compression compression);

/*
 * Makes the region the next `length` bytes of `input`. It is zeroed, or an earlier region of the
 * same log. Its faults are left to the caller to report.
 */
void region_start(struct region *region, struct input *input, enum compression compression,
                  uint64_t length);

/* Returns fewer than `size` bytes only at the end, and `state` then says of what kind. */
size_t region_read(struct region *region, void *to, size_t size);

/* Appends up to the next NUL, and takes that too. False at the end, or after `most` bytes. */
bool region_read_string(struct region *region, struct buffer *to, size_t most);

/* Ends the region where it is; what it has not taken stays in the input. */
void region_abandon(struct region *region);

/* A zeroed region may be closed too. */
void region_close(struct region *region);

#endif
