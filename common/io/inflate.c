#include "common/io/inflate.h"

#define ZLIB_CONST
#include <zlib.h>
#ifdef HAVE_ISAL
#include <isa-l/igzip_lib.h>
#endif

#include "common/base/memory.h"
#include "common/base/report.h"

enum { GZIP_WRAPPER = 16, AT_BLOCK_START = 128 }; /* zlib gives these numbers no names */

struct inflater {
	z_stream zlib;
#ifdef HAVE_ISAL
	struct inflate_state *isal;
	uint32_t checksum;
	bool in_body;
	char ahead[sizeof(uint64_t)]; /* what ISA-L took of the next stream */
	size_t ahead_size;
#endif
};

struct inflater *inflater_new(bool is_gzip)
{
	struct inflater *inflater = allocate(1, sizeof *inflater);

	if (inflateInit2(&inflater->zlib, MAX_WBITS + (is_gzip ? GZIP_WRAPPER : 0)) != Z_OK)
		die("out of memory");
#ifdef HAVE_ISAL
	inflater->isal = reallocate(NULL, 1, sizeof *inflater->isal);
	inflater->checksum = is_gzip ? ISAL_GZIP_NO_HDR_VER : ISAL_ZLIB_NO_HDR_VER;
#endif
	return inflater;
}

void inflater_free(struct inflater *inflater)
{
	inflateEnd(&inflater->zlib);
#ifdef HAVE_ISAL
	free(inflater->isal);
#endif
	free(inflater);
}

static struct decoded step_zlib(z_stream *stream, int flush, struct text stored, char *to,
                                size_t room)
{
	stream->next_in = (const Bytef *)stored.data;
	stream->avail_in = (uInt)stored.size;
	stream->next_out = (Bytef *)to;
	stream->avail_out = (uInt)room;
	int status = inflate(stream, flush);
	struct decoded step = {DECODING_GOES_ON, stored.size - stream->avail_in,
	                       room - stream->avail_out};

	if (status == Z_MEM_ERROR)
		die("out of memory");
	if (status == Z_STREAM_END) {
		step.state = DECODING_RESTS;
		inflateReset(stream);
	} else if (status != Z_OK && status != Z_BUF_ERROR) {
		step.state = DECODING_DAMAGED;
	}
	return step;
}

#ifndef HAVE_ISAL

struct decoded inflater_step(struct inflater *inflater, struct text stored, char *to, size_t room)
{
	return step_zlib(&inflater->zlib, Z_NO_FLUSH, stored, to, room);
}

#else

/* Offered no more than this, ISA-L builds small tables for a stream of one block. */
enum { FIRST_OFFER = 2048 };

/* zlib reads the header, since ISA-L 2.30 loses its place in one that comes in pieces. */
static struct decoded step_header(struct inflater *inflater, struct text stored, char *to)
{
	struct decoded step = step_zlib(&inflater->zlib, Z_BLOCK, stored, to, 0);

	if (step.state == DECODING_GOES_ON && inflater->zlib.data_type & AT_BLOCK_START) {
		inflateReset(&inflater->zlib);
		isal_inflate_init(inflater->isal);
		inflater->isal->crc_flag = inflater->checksum;
		inflater->in_body = true;
	}
	return step;
}

/*
 * ISA-L reads a few bytes past a stream's end. Version 2.30 leaves them in its bit buffer, and 2.32
 * counts them as not taken, even if an earlier step took them. Those were in the bit buffer then.
 */
static struct decoded step_body(struct inflater *inflater, struct text stored, char *to,
                                size_t room)
{
	struct inflate_state *isal = inflater->isal;
	uint64_t held = isal->read_in;
	int held_bits = isal->read_in_length;

	if (isal->total_out == 0 && stored.size > FIRST_OFFER)
		stored.size = FIRST_OFFER;
	isal->next_in = (uint8_t *)stored.data; /* only read */
	isal->avail_in = (uint32_t)stored.size;
	isal->next_out = (uint8_t *)to;
	isal->avail_out = (uint32_t)room;
	if (isal_inflate(isal) != ISAL_DECOMP_OK) /* its count of input may then be nonsense */
		return (struct decoded){DECODING_DAMAGED, 0, room - isal->avail_out};
	int64_t taken = (int64_t)stored.size - isal->avail_in;

	inflater->in_body = isal->block_state != ISAL_BLOCK_FINISH;
	if (!inflater->in_body)
		for (taken -= isal->read_in_length / 8; taken < 0; taken++)
			inflater->ahead[inflater->ahead_size++] =
				(char)(held >> (held_bits + 8 * taken));
	bool goes_on = inflater->in_body || inflater->ahead_size > 0;
	return (struct decoded){goes_on ? DECODING_GOES_ON : DECODING_RESTS, (size_t)taken,
	                        room - isal->avail_out};
}

static struct decoded step_either(struct inflater *inflater, struct text stored, char *to,
                                  size_t room)
{
	return inflater->in_body ? step_body(inflater, stored, to, room)
	                         : step_header(inflater, stored, to);
}

struct decoded inflater_step(struct inflater *inflater, struct text stored, char *to, size_t room)
{
	/* At most four bytes are ahead, which is less than any whole stream. */
	while (inflater->ahead_size > 0) {
		struct text ahead = {inflater->ahead, inflater->ahead_size};
		struct decoded step = step_either(inflater, ahead, to, room);

		inflater->ahead_size -= step.taken;
		memmove(inflater->ahead, inflater->ahead + step.taken, inflater->ahead_size);
		if (step.given > 0 || step.state == DECODING_DAMAGED)
			return (struct decoded){step.state, 0, step.given};
	}
	return step_either(inflater, stored, to, room);
}

#endif
