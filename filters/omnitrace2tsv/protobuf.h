/* Protocol Buffers' wire format: a message is a series of numbered fields. */
#ifndef OMNITRACE2TSV_PROTOBUF_H
#define OMNITRACE2TSV_PROTOBUF_H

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

/* Each function takes from the front of `rest`, and is false if that is empty or malformed. */

static inline bool take_varint(struct text *rest, uint64_t *value)
{
	const uint8_t *bytes = (const uint8_t *)rest->data;

	if (rest->size > 0 && bytes[0] < 0x80) {
		*value = bytes[0];
		*rest = text_after(*rest, 1);
		return true;
	}
	uint64_t sum = 0;
	for (size_t i = 0; i < rest->size && i < VARINT_MOST_BYTES; i++) {
		sum |= (uint64_t)(bytes[i] & 0x7f) << 7 * i;
		if (bytes[i] < 0x80) {
			*value = sum;
			*rest = text_after(*rest, i + 1);
			return true;
		}
	}
	return false;
}

static inline bool take_fixed(struct text *rest, size_t size, uint64_t *value)
{
	uint64_t word = 0;

	if (rest->size < size)
		return false;
	memcpy(&word, rest->data, size);
	*value = le64toh(word);
	*rest = text_after(*rest, size);
	return true;
}

static inline bool take_bytes(struct text *rest, struct text *bytes)
{
	uint64_t size;

	if (!take_varint(rest, &size) || size > rest->size)
		return false;
	*bytes = (struct text){rest->data, size};
	*rest = text_after(*rest, size);
	return true;
}

/* On failure nothing is taken, so a message was whole if it is empty after the last field. */
__attribute__((always_inline)) static inline bool take_field(struct text *rest, struct field *field)
{
	struct text after = *rest;
	bool whole = false;

	if (!take_varint(&after, &field->tag) || field->tag >> 3 == 0)
		return false;
	if ((field->tag & 7) == WIRE_VARINT)
		whole = take_varint(&after, &field->integer);
	else if ((field->tag & 7) == WIRE_BYTES)
		whole = take_bytes(&after, &field->bytes);
	else if ((field->tag & 7) == WIRE_FIXED64)
		whole = take_fixed(&after, 8, &field->integer);
	else if ((field->tag & 7) == WIRE_FIXED32)
		whole = take_fixed(&after, 4, &field->integer);
	if (whole)
		*rest = after;
	return whole;
}

#endif
