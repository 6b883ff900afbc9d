#include "common/io/decoder.h"

#include <zlib.h>

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "test/unit/unit.h"

static void add_stream(struct buffer *stored, enum codec codec, struct text plain, int level)
{
	gz_header header = {.name = (Bytef *)"name", .comment = (Bytef *)"comment", .hcrc = true};
	z_stream stream = {.next_in = (Bytef *)plain.data, .avail_in = (uInt)plain.size};

	deflateInit2(&stream, level, Z_DEFLATED, codec == CODEC_GZIP ? 31 : 15, 8, 0);
	deflateSetHeader(&stream, &header);
	stream.avail_out = (uInt)plain.size + 1000;
	stream.next_out = (Bytef *)buffer_reserve(stored, stream.avail_out);
	assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
	stored->size += stream.total_out;
	deflateEnd(&stream);
}

static enum decoding decode(enum codec codec, struct text stored, size_t piece, size_t room,
                            struct buffer *plain)
{
	struct decoder *decoder = decoder_new(codec);
	struct decoded step;

	plain->size = 0;
	do {
		struct text offer = {stored.data, stored.size < piece ? stored.size : piece};

		step = decoder_step(decoder, offer, buffer_reserve(plain, room), room);
		assert_true(step.taken <= offer.size);
		stored = text_after(stored, step.taken);
		plain->size += step.given;
	} while (step.state != DECODING_DAMAGED && step.taken + step.given > 0);
	decoder_free(decoder);
	return step.state;
}

static void streams_follow_one_another_in_pieces_of_any_size(void **state)
{
	static const size_t lengths[] = {0, 1, 30, 0, 30000, 2, 700},
			    sizes[] = {1, 3, 9, 517, 99999};
	struct buffer expected = {0}, stored = {0}, plain = {0};

	(void)state;
	for (enum codec codec = CODEC_ZLIB; codec <= CODEC_GZIP; codec++) {
		expected.size = stored.size = 0;
		for (size_t i = 0; i < 2 * COUNT_OF(lengths); i++) {
			size_t start = expected.size;

			for (size_t n = 0; n < lengths[i / 2]; n++)
				buffer_printf(&expected, "%zu ", n * n % 977);
			add_stream(&stored, codec, text_after(buffer_text(&expected), start),
			           i % 2 ? 6 : 0);
		}
		for (size_t i = 0; i < COUNT_OF(sizes) * COUNT_OF(sizes); i++) {
			assert_int_equal(decode(codec, buffer_text(&stored),
			                        sizes[i / COUNT_OF(sizes)],
			                        sizes[i % COUNT_OF(sizes)], &plain),
			                 DECODING_RESTS);
			assert_true(text_equal(buffer_text(&plain), buffer_text(&expected)));
		}
	}
	buffer_free(&expected);
	buffer_free(&stored);
	buffer_free(&plain);
}

static void no_cut_or_wrong_checksum_passes_for_whole(void **state)
{
	struct buffer stored = {0}, plain = {0};

	(void)state;
	for (enum codec codec = CODEC_ZLIB; codec <= CODEC_GZIP; codec++) {
		stored.size = 0;
		add_stream(&stored, codec, text_of("one one one"), 6);
		size_t first = stored.size;
		add_stream(&stored, codec, text_of("two two two"), 6);
		for (size_t size = 1; size < stored.size; size++)
			assert_int_equal(
				decode(codec, (struct text){stored.data, size}, 99, 99, &plain),
				size == first ? DECODING_RESTS : DECODING_GOES_ON);
		stored.data[first - (codec == CODEC_GZIP ? 5 : 1)] ^= 1;
		assert_int_equal(decode(codec, buffer_text(&stored), 99, 99, &plain),
		                 DECODING_DAMAGED);
	}
	buffer_free(&stored);
	buffer_free(&plain);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(streams_follow_one_another_in_pieces_of_any_size),
		cmocka_unit_test(no_cut_or_wrong_checksum_passes_for_whole),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
