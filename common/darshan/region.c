#include "common/darshan/region.h"

#define ZLIB_CONST
#include <zlib.h>
#ifdef HAVE_BZIP2
#include <bzlib.h>
#endif

#include "common/base/memory.h"
#include "common/base/report.h"

/* The most that one step takes or gives. Both libraries count in 32 bits. */
enum { STEP_SIZE = 64 * 1024 };

enum outcome { STREAM_GOES_ON, STREAM_ENDS, STREAM_IS_BAD };

struct step {
	enum outcome outcome;
	size_t taken, given;
};

struct decoder {
	struct step (*decode)(struct decoder *decoder, struct text stored);
	z_stream zlib;
#ifdef HAVE_BZIP2
	bz_stream bzip2;
#endif
	char bytes[STEP_SIZE];
};

static struct step decode_raw(struct decoder *decoder, struct text stored)
{
	memcpy(decoder->bytes, stored.data, stored.size);
	return (struct step){STREAM_ENDS, stored.size, stored.size};
}

static struct step decode_zlib(struct decoder *decoder, struct text stored)
{
	z_stream *stream = &decoder->zlib;

	if (!stream->state && inflateInit(stream) != Z_OK)
		die("out of memory");
	stream->next_in = (const Bytef *)stored.data;
	stream->avail_in = (uInt)stored.size;
	stream->next_out = (Bytef *)decoder->bytes;
	stream->avail_out = STEP_SIZE;
	int status = inflate(stream, Z_NO_FLUSH);
	if (status == Z_MEM_ERROR)
		die("out of memory");

	struct step step = {status == Z_OK || status == Z_BUF_ERROR ? STREAM_GOES_ON
	                                                            : STREAM_IS_BAD,
	                    stored.size - stream->avail_in, STEP_SIZE - stream->avail_out};
	if (status == Z_STREAM_END) {
		step.outcome = STREAM_ENDS;
		inflateReset(stream);
	}
	return step;
}

#ifdef HAVE_BZIP2
static struct step decode_bzip2(struct decoder *decoder, struct text stored)
{
	bz_stream *stream = &decoder->bzip2;

	if (!stream->state && BZ2_bzDecompressInit(stream, 0, false) != BZ_OK)
		die("out of memory");
	stream->next_in = (char *)stored.data; /* only read */
	stream->avail_in = (unsigned)stored.size;
	stream->next_out = decoder->bytes;
	stream->avail_out = STEP_SIZE;
	int status = BZ2_bzDecompress(stream);
	if (status == BZ_MEM_ERROR)
		die("out of memory");

	struct step step = {status == BZ_OK ? STREAM_GOES_ON : STREAM_IS_BAD,
	                    stored.size - stream->avail_in, STEP_SIZE - stream->avail_out};
	if (status == BZ_STREAM_END) {
		step.outcome = STREAM_ENDS;
		BZ2_bzDecompressEnd(stream); /* libbz2 has no reset */
	}
	return step;
}
#endif

static struct step (*const decoders[COMPRESSION_COUNT])(struct decoder *, struct text) = {
	[COMPRESSION_NONE] = decode_raw,
	[COMPRESSION_ZLIB] = decode_zlib,
#ifdef HAVE_BZIP2
	[COMPRESSION_BZIP2] = decode_bzip2,
#endif
};

bool region_supports(enum compression compression)
{
	return decoders[compression] != NULL;
}

struct region region_open(struct input *input, enum compression compression, uint64_t length)
{
	struct decoder *decoder = allocate(1, sizeof *decoder);

	decoder->decode = decoders[compression];
	return (struct region){.left = length, .input = input, .decoder = decoder};
}

static struct text peek_stored(struct region *region)
{
	struct text stored = input_peek(region->input, region->left > 0);
	size_t most = region->left < STEP_SIZE ? (size_t)region->left : STEP_SIZE;

	stored.size = stored.size < most ? stored.size : most;
	return stored;
}

/* The state when there is nothing more to decode. */
static enum region_state ending(const struct region *region)
{
	if (region->left == 0)
		return region->in_stream ? REGION_DAMAGED : REGION_DONE;
	return region->left == REGION_TO_THE_END && !region->in_stream ? REGION_DONE : REGION_CUT;
}

static void decode_more(struct region *region)
{
	struct step step = region->decoder->decode(region->decoder, peek_stored(region));

	input_skip(region->input, step.taken);
	if (region->left != REGION_TO_THE_END)
		region->left -= step.taken;
	if (step.outcome == STREAM_IS_BAD) {
		region->state = REGION_DAMAGED;
	} else if (step.taken == 0 && step.given == 0) {
		region->state = ending(region);
	} else {
		region->in_stream = step.outcome == STREAM_GOES_ON;
		region->decoded = (struct text){region->decoder->bytes, step.given};
	}
}

size_t region_read(struct region *region, void *to, size_t size)
{
	size_t got = 0;

	while (got < size && region->state == REGION_OPEN) {
		size_t part = size - got < region->decoded.size ? size - got : region->decoded.size;

		if (part == 0) {
			decode_more(region);
			continue;
		}
		memcpy((char *)to + got, region->decoded.data, part);
		region->decoded = text_after(region->decoded, part);
		got += part;
	}
	return got;
}

void region_close(struct region *region)
{
	if (!region->decoder)
		return;
	inflateEnd(&region->decoder->zlib); /* harmless if it was never started */
#ifdef HAVE_BZIP2
	BZ2_bzDecompressEnd(&region->decoder->bzip2);
#endif
	free(region->decoder);
	region->decoder = NULL;
}
