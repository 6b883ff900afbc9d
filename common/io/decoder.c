#include "common/io/decoder.h"

#ifdef HAVE_BZIP2
#include <bzlib.h>
#endif
#ifdef HAVE_LZMA
#include <lzma.h>
#endif
#ifdef HAVE_ZSTD
#include <zstd.h>
#include <zstd_errors.h>
#endif

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/inflate.h"

/* Some of the libraries count in 32 bits. */
enum { LARGEST_STEP = 1 << 30, WINDOW_BITS = 30 };

struct decoder {
	enum codec codec;
	bool in_stream, is_past_zeros;
	void *library; /* its state, made at the first step */
};

static struct decoded step_inflate(struct decoder *decoder, struct text stored, char *to,
                                   size_t room)
{
	if (!decoder->library)
		decoder->library = inflater_new(decoder->codec == CODEC_GZIP);
	return inflater_step(decoder->library, stored, to, room);
}

static void free_inflate(void *inflater)
{
	inflater_free(inflater);
}

#ifdef HAVE_BZIP2
static struct decoded step_bzip2(struct decoder *decoder, struct text stored, char *to, size_t room)
{
	if (!decoder->library)
		decoder->library = allocate(1, sizeof(bz_stream));
	bz_stream *stream = decoder->library;

	if (!decoder->in_stream && BZ2_bzDecompressInit(stream, 0, false) != BZ_OK)
		die("out of memory");
	stream->next_in = (char *)stored.data; /* only read */
	stream->avail_in = (unsigned)stored.size;
	stream->next_out = to;
	stream->avail_out = (unsigned)room;
	int status = BZ2_bzDecompress(stream);
	struct decoded step = {status == BZ_OK ? DECODING_GOES_ON : DECODING_DAMAGED,
	                       stored.size - stream->avail_in, room - stream->avail_out};

	if (status == BZ_MEM_ERROR)
		die("out of memory");
	if (status == BZ_STREAM_END) {
		step.state = DECODING_RESTS;
		BZ2_bzDecompressEnd(stream); /* libbz2 has no reset */
	}
	return step;
}

static void free_bzip2(void *stream)
{
	BZ2_bzDecompressEnd(stream);
	free(stream);
}
#endif

#ifdef HAVE_LZMA
static struct decoded step_xz(struct decoder *decoder, struct text stored, char *to, size_t room)
{
	const uint64_t most_memory = (UINT64_C(1) << WINDOW_BITS) + (1 << 20);

	if (!decoder->library)
		decoder->library = allocate(1, sizeof(lzma_stream));
	lzma_stream *stream = decoder->library;

	if (!decoder->in_stream && lzma_stream_decoder(stream, most_memory, 0) != LZMA_OK)
		die("out of memory");
	stream->next_in = (const uint8_t *)stored.data;
	stream->avail_in = stored.size;
	stream->next_out = (uint8_t *)to;
	stream->avail_out = room;
	lzma_ret status = lzma_code(stream, LZMA_RUN);
	struct decoded step = {DECODING_DAMAGED, stored.size - stream->avail_in,
	                       room - stream->avail_out};

	if (status == LZMA_MEM_ERROR)
		die("out of memory");
	if (status == LZMA_OK || status == LZMA_BUF_ERROR)
		step.state = DECODING_GOES_ON;
	else if (status == LZMA_STREAM_END)
		step.state = DECODING_RESTS;
	else if (status == LZMA_MEMLIMIT_ERROR)
		step.state = DECODING_TOO_WIDE;
	return step;
}

static void free_xz(void *stream)
{
	lzma_end(stream);
	free(stream);
}
#endif

#ifdef HAVE_ZSTD
static struct decoded step_zstd(struct decoder *decoder, struct text stored, char *to, size_t room)
{
	ZSTD_inBuffer in = {stored.data, stored.size, 0};
	ZSTD_outBuffer out = {to, room, 0};

	if (!decoder->library) {
		if (!(decoder->library = ZSTD_createDCtx()))
			die("out of memory");
		ZSTD_DCtx_setParameter(decoder->library, ZSTD_d_windowLogMax, WINDOW_BITS);
	}
	size_t status = ZSTD_decompressStream(decoder->library, &out, &in);
	struct decoded step = {DECODING_DAMAGED, in.pos, out.pos};

	if (ZSTD_getErrorCode(status) == ZSTD_error_memory_allocation)
		die("out of memory");
	if (!ZSTD_isError(status))
		step.state = status == 0 ? DECODING_RESTS : DECODING_GOES_ON;
	else if (ZSTD_getErrorCode(status) == ZSTD_error_frameParameter_windowTooLarge)
		step.state = DECODING_TOO_WIDE;
	return step;
}

static void free_zstd(void *context)
{
	ZSTD_freeDCtx(context);
}
#endif

static const struct {
	struct decoded (*step)(struct decoder *decoder, struct text stored, char *to, size_t room);
	void (*free)(void *library);
	bool is_padded; /* zeros may follow a stream */
} codecs[CODEC_COUNT] = {
	[CODEC_ZLIB] = {step_inflate, free_inflate},
	[CODEC_GZIP] = {step_inflate, free_inflate, .is_padded = true},
#ifdef HAVE_BZIP2
	[CODEC_BZIP2] = {step_bzip2, free_bzip2, .is_padded = true},
#endif
#ifdef HAVE_LZMA
	[CODEC_XZ] = {step_xz, free_xz, .is_padded = true},
#endif
#ifdef HAVE_ZSTD
	[CODEC_ZSTD] = {step_zstd, free_zstd},
#endif
};

bool decoder_exists(enum codec codec)
{
	return codecs[codec].step != NULL;
}

struct decoder *decoder_new(enum codec codec)
{
	struct decoder *decoder = allocate(1, sizeof *decoder);

	decoder->codec = codec;
	return decoder;
}

struct decoded decoder_step(struct decoder *decoder, struct text stored, char *to, size_t room)
{
	if (!decoder->in_stream) {
		size_t zeros = 0;

		while (codecs[decoder->codec].is_padded && zeros < stored.size &&
		       !stored.data[zeros])
			zeros++;
		decoder->is_past_zeros |= zeros > 0;
		if (zeros > 0 || stored.size == 0)
			return (struct decoded){DECODING_RESTS, zeros, 0};
		/* Only xz allows them between streams. Elsewhere they stand where one was lost. */
		if (decoder->is_past_zeros && decoder->codec != CODEC_XZ)
			return (struct decoded){DECODING_DAMAGED};
	}
	stored.size = stored.size < LARGEST_STEP ? stored.size : LARGEST_STEP;
	room = room < LARGEST_STEP ? room : LARGEST_STEP;
	struct decoded step = codecs[decoder->codec].step(decoder, stored, to, room);

	decoder->in_stream = step.state != DECODING_RESTS;
	return step;
}

void decoder_free(struct decoder *decoder)
{
	if (decoder->library)
		codecs[decoder->codec].free(decoder->library);
	free(decoder);
}
