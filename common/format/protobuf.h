/* Protocol Buffers' wire format: a message is a series of numbered fields. */
#ifndef COMMON_FORMAT_PROTOBUF_H
#define COMMON_FORMAT_PROTOBUF_H

#include <endian.h>

#include "common/base/text.h"

enum { VARINT_MOST_BYTES = 10 };

enum wire_type { WIRE_VARINT = 0, WIRE_FIXED64 = 1, WIRE_BYTES = 2, WIRE_FIXED32 = 5 };

/* A field's number and wire type together, as they stand in a message. */
#define VARINT_FIELD(number) ((number) << 3 | WIRE_VARINT)
#define FIXED64_FIELD(number) ((number) << 3 | WIRE_FIXED64)
#define BYTES_FIELD(number) ((number) << 3 | WIRE_BYTES)

struct field {
	uint64_t tag;
	uint64_t integer;  /* of a varint or a fixed field */
	struct text bytes; /* of a string, a message or a packed list */
};

static inline uint64_t load_word(const char *at)
{
	uint64_t word;

	memcpy(&word, at, sizeof word);
	return le64toh(word);
}

/* Joins the low seven bits of each byte: in pairs, then in fours, then all. */
static inline uint64_t join_septets(uint64_t word)
{
	word = (word & UINT64_C(0x007f007f007f007f)) | (word & UINT64_C(0x7f007f007f007f00)) >> 1;
	word = (word & UINT64_C(0x00003fff00003fff)) | (word & UINT64_C(0x3fff00003fff0000)) >> 2;
	return (uint32_t)word | word >> 32 << 28;
}

/* Returns its end, or NULL if it is too long. It may read into the padding after a message. */
__attribute__((always_inline)) static inline const char *read_varint(const char *at,
                                                                     uint64_t *value)
{
	const uint8_t *bytes = (const uint8_t *)at;

	*value = bytes[0];
	if (__builtin_expect(bytes[0] < 0x80, true))
		return at + 1;
	*value += ((uint64_t)bytes[1] << 7) - 0x80;
	if (bytes[1] < 0x80)
		return at + 2;
	uint64_t word = load_word(at), ends = ~word & UINT64_C(0x8080808080808080);
	if (ends) {
		*value = join_septets(word & (ends ^ (ends - 1)));
		return at + (unsigned)__builtin_ctzll(ends) / 8 + 1;
	}
	*value = join_septets(word) | (uint64_t)(bytes[8] & 0x7f) << 56;
	if (bytes[8] < 0x80)
		return at + 9;
	*value |= (uint64_t)bytes[9] << 63;
	return bytes[9] < 0x80 ? at + VARINT_MOST_BYTES : NULL;
}

/*
 * Each function takes from the front of padded `rest`, and is false if that is empty or malformed.
 * Then nothing is taken, so a message was whole if it is empty after its last field.
 */

static inline bool take_up_to(struct text *rest, const char *end)
{
	if (!end || end > text_end(*rest))
		return false;
	*rest = text_between(end, text_end(*rest));
	return true;
}

static inline bool take_varint(struct text *rest, uint64_t *value)
{
	return rest->size > 0 && take_up_to(rest, read_varint(rest->data, value));
}

static inline bool take_fixed64(struct text *rest, uint64_t *value)
{
	if (rest->size == 0)
		return false;
	*value = load_word(rest->data);
	return take_up_to(rest, rest->data + sizeof *value);
}

__attribute__((always_inline)) static inline bool take_field(struct text *rest, struct field *field)
{
	const char *at = rest->size > 0 ? read_varint(rest->data, &field->tag) : NULL;

	if (!at || field->tag >> 3 == 0)
		return false;
	if ((field->tag & 7) == WIRE_VARINT)
		return take_up_to(rest, read_varint(at, &field->integer));
	if ((field->tag & 7) == WIRE_BYTES) {
		uint64_t size;

		at = read_varint(at, &size);
		field->bytes = (struct text){at, (size_t)size};
		return at && size < rest->size && take_up_to(rest, at + size);
	}
	bool is_wide = (field->tag & 7) == WIRE_FIXED64;
	field->integer = is_wide ? load_word(at) : (uint32_t)load_word(at);
	return (is_wide || (field->tag & 7) == WIRE_FIXED32) &&
	       take_up_to(rest, at + (is_wide ? 8 : 4));
}

#endif
