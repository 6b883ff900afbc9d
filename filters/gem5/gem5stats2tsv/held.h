/* Dumps that wait for the end of their file: in memory at first, and then in a spool. */
#ifndef GEM5STATS2TSV_HELD_H
#define GEM5STATS2TSV_HELD_H

#include "common/io/output.h"
#include "filters/gem5/gem5stats2tsv/catalog.h"

/* The texts are padded. */
struct dump_values {
	uint64_t number;
	struct text tick;
	struct text readings; /* packed */
};

/* copy_padded() for text that is mostly short. */
static inline char *copy_short(char *to, struct text text)
{
	memcpy(to, text.data, 16);
	if (text.size > 16)
		memcpy(to, text.data, text.size);
	return to + text.size;
}

static inline void reading_pack(struct buffer *packed, struct reading reading)
{
	const uint32_t head[] = {reading.stat, reading.size};
	char *out = buffer_reserve(packed, sizeof head + reading.size);

	memcpy(out, head, sizeof head);
	copy_short(out + sizeof head, (struct text){reading.value, reading.size});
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

/* Zeroed, it is empty and ready. */
struct held_dumps {
	struct buffer newest;
	struct output spool; /* the older ones, in batches, each after its size */

	/* While they are read back. */
	struct buffer batch;
	struct text unread;
	uint64_t offset;
};

void held_add(struct held_dumps *held, const struct dump_values *dump);

/* Takes the oldest, which is valid until the next call. Add no more after that. */
bool held_take(struct held_dumps *held, struct dump_values *dump);

/* Leaves it empty and ready. */
void held_free(struct held_dumps *held);

#endif
