#include "common/format/json/surrogate.h"

#include <ctype.h>
#include <stdlib.h>

enum { FIRST_HALF = 0xd800, SECOND_HALF = 0xdc00, HALF_RANGE = 0x400 };

/* The value of the \uXXXX that starts `text`, or 0. */
static uint32_t escaped_unit(struct text text)
{
	char digits[5] = "";

	if (text.size < ESCAPE_SIZE || !text_take(&text, "\\u"))
		return 0;
	for (size_t i = 0; i < 4; i++) {
		digits[i] = text.data[i];
		if (!isxdigit((unsigned char)digits[i]))
			return 0;
	}
	return (uint32_t)strtoul(digits, NULL, 16);
}

uint32_t surrogate_pair(struct text text)
{
	uint32_t high = escaped_unit(text) - FIRST_HALF;

	if (high >= HALF_RANGE)
		return 0;
	uint32_t low = escaped_unit(text_after(text, ESCAPE_SIZE)) - SECOND_HALF;
	return low < HALF_RANGE ? 0x10000 + high * HALF_RANGE + low : 0;
}

bool surrogate_starts(struct text text)
{
	return escaped_unit(text) - FIRST_HALF < 2 * HALF_RANGE;
}
