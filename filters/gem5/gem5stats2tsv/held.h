/* Dumps that wait for the end of their file, with their values packed. */
#ifndef GEM5STATS2TSV_HELD_H
#define GEM5STATS2TSV_HELD_H

#include "common/io/spill_buffer.h"
#include "filters/gem5/gem5stats2tsv/catalog.h"

/* The texts are padded. */
struct dump_values {
	uint64_t number;
	struct text tick;
	struct text readings; /* packed */
};

/* copy_padded() for text that mostly fits in `usual` bytes, a constant. */
static inline char *copy_ahead(char *to, struct text text, size_t usual)
{
	memcpy(to, text.data, usual);
	if (text.size > usual)
		memcpy(to, text.data, text.size);
	return to + text.size;
}

static inline void reading_pack(struct buffer *packed, struct reading reading)
{
	const uint32_t head[] = {reading.stat, reading.size};
	char *out = buffer_reserve(packed, sizeof head + reading.size);

	memcpy(out, head, sizeof head);
	copy_ahead(out + sizeof head, (struct text){reading.value, reading.size}, 16);
	packed->size += sizeof head + reading.size;
}

/* Takes the first one off `packed`. */
static inline struct reading reading_unpack(struct text *packed)
{
	uint32_t head[2];

	memcpy(head, packed->data, sizeof head);
	struct reading reading = {packed->data + sizeof head, head[1], head[0]};
	*packed = text_after(*packed, sizeof head + reading.size);
	return reading;
}

static inline void held_add(struct spill_buffer *held, struct dump_values dump)
{
	const uint64_t head[] = {dump.number, dump.tick.size, dump.readings.size};

	spill_buffer_advance(held); /* beforehand, so that a lone dump never needs a file */
	buffer_add(&held->tail, TEXT_OF_OBJECT(head));
	buffer_add(&held->tail, dump.tick);
	buffer_add(&held->tail, dump.readings);
}

/* Takes the oldest, which is valid until the next call. */
static inline bool held_take(struct spill_reader *held, struct dump_values *dump)
{
	uint64_t head[3];
	struct text bytes = buffer_text(&(struct buffer){0});

	if (!spill_reader_copy(held, head, sizeof head))
		return false;
	spill_reader_take(held, head[1] + head[2], &bytes);
	*dump = (struct dump_values){head[0], {bytes.data, head[1]}, text_after(bytes, head[1])};
	return true;
}

#endif
