/* One region of a binary log, decompressed: raw bytes, or zlib or bzip2 streams back to back. */
#ifndef COMMON_DARSHAN_REGION_H
#define COMMON_DARSHAN_REGION_H

#include "common/io/input.h"

/* As the log's header numbers them. */
enum compression { COMPRESSION_ZLIB, COMPRESSION_BZIP2, COMPRESSION_NONE, COMPRESSION_COUNT };

enum region_state {
	REGION_OPEN,
	REGION_DONE,
	REGION_CUT,     /* the input ends, or fails, before the region does */
	REGION_DAMAGED, /* a stream does not decode, or the region ends inside one */
};

#define REGION_TO_THE_END UINT64_MAX

struct region {
	enum region_state state;
	uint64_t left;  /* stored bytes not yet taken from the input */
	bool in_stream; /* the latest bytes have not met their checksum yet */

	struct input *input;
	struct decoder *decoder;
	struct text decoded;
};

/* Whether this build can decode it. */
bool region_supports(enum compression compression);

/* The region is the next `length` bytes of `input`. Its faults are left to the caller to report. */
struct region region_open(struct input *input, enum compression compression, uint64_t length);

/* Returns fewer than `size` bytes only at the end, and `state` then says of what kind. */
size_t region_read(struct region *region, void *to, size_t size);

/* A zeroed region may be closed too. */
void region_close(struct region *region);

#endif
