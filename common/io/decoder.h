/*
 * Decompression, a piece at a time, through whichever library does it best. Streams may follow one
 * another, and give their bytes as one.
 */
#ifndef COMMON_IO_DECODER_H
#define COMMON_IO_DECODER_H

#include "common/base/text.h"

enum codec { CODEC_ZLIB, CODEC_GZIP, CODEC_BZIP2, CODEC_XZ, CODEC_ZSTD, CODEC_COUNT };

enum decoding {
	DECODING_GOES_ON, /* inside a stream: if the data ends here, it is cut */
	DECODING_RESTS,   /* before or after a whole stream */
	DECODING_DAMAGED,
	DECODING_TOO_WIDE, /* the stream asks for a window of over 1 GiB */
};

struct decoded {
	enum decoding state;
	size_t taken, given;
};

/* False if this build lacks the library. */
bool decoder_exists(enum codec codec);

/* The codec must exist. */
struct decoder *decoder_new(enum codec codec);

/*
 * Takes some of `stored` and gives up to `room` bytes, which must not be 0. Call it again with
 * what it did not take, even if that is nothing, until it neither takes nor gives. Stop at a fault.
 */
struct decoded decoder_step(struct decoder *decoder, struct text stored, char *to, size_t room);

void decoder_free(struct decoder *decoder);

#endif
