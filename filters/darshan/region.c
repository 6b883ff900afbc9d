#include "filters/darshan/region.h"

#include "common/base/memory.h"

enum { STEP_SIZE = 64 * 1024 }; /* the most that is taken or decoded at once */

static enum codec codec_of(enum compression compression)
{
	return compression == COMPRESSION_BZIP2 ? CODEC_BZIP2 : CODEC_ZLIB;
}

bool region_supports(enum compression compression)
{
	return decoder_exists(codec_of(compression));
}

void region_start(struct region *region, struct input *input, enum compression compression,
                  uint64_t length)
{
	region_abandon(region);
	region->state = REGION_OPEN;
	region->left = length;
	region->input = input;
	if (!region->bytes)
		region->bytes = reallocate(NULL, STEP_SIZE, 1);
	if (!region->decoder && compression != COMPRESSION_NONE)
		region->decoder = decoder_new(codec_of(compression));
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

static struct decoded decode(struct region *region, struct text stored)
{
	if (region->decoder)
		return decoder_step(region->decoder, stored, region->bytes, STEP_SIZE);
	memcpy(region->bytes, stored.data, stored.size);
	return (struct decoded){DECODING_RESTS, stored.size, stored.size};
}

static void decode_more(struct region *region)
{
	struct decoded step = decode(region, peek_stored(region));

	input_skip(region->input, step.taken);
	if (region->left != REGION_TO_THE_END)
		region->left -= step.taken;
	if (step.state == DECODING_DAMAGED || step.state == DECODING_TOO_WIDE) {
		region->state = REGION_DAMAGED;
	} else if (step.taken == 0 && step.given == 0) {
		region->state = ending(region);
	} else {
		region->in_stream = step.state == DECODING_GOES_ON;
		region->decoded = (struct text){region->bytes, step.given};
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

bool region_read_string(struct region *region, struct buffer *to, size_t most)
{
	for (size_t start = to->size; region->state == REGION_OPEN && to->size - start <= most;) {
		bool ends = text_find_byte(region->decoded, '\0');

		if (region->decoded.size == 0)
			decode_more(region);
		else
			buffer_add(to, text_cut(&region->decoded, '\0'));
		if (ends)
			return true;
	}
	return false;
}

void region_abandon(struct region *region)
{
	bool is_between_streams = !region->in_stream && region->state != REGION_DAMAGED;

	if (!is_between_streams)
		region_close(region);
	*region = (struct region){.decoder = region->decoder, .bytes = region->bytes};
}

void region_close(struct region *region)
{
	if (region->decoder)
		decoder_free(region->decoder);
	free(region->bytes);
	*region = (struct region){0};
}
