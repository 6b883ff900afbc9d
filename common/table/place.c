#include "common/table/place.h"

#include <endian.h>

#include "common/base/scan.h"
#include "common/number/format.h"

/* First bytes. A number starts with 16 bits that lie on either side of ZERO by its size. */
enum { ZERO = 0x4000, LARGEST = 0x2000, TEXT = 0x80, LAST = 0xff };

static void invert(char *from, const char *to)
{
	for (; from < to; from++)
		*from = (char)~*from;
}

/* Two digits to a byte. Its lowest bit says that more follow. */
static char *put_pairs(char *out, char *digits, char *end)
{
	while (end[-1] == '0')
		end--;
	*end = '0';
	for (; digits < end; digits += 2)
		*out++ = (char)(20 * (digits[0] - '0') + 2 * (digits[1] - '0') + 1);
	out[-1]--;
	return out;
}

void place_add_number(struct buffer *place, struct number number)
{
	char *start = buffer_reserve(place, 2 + NUMBER_DIGITS), *end = start + 2;
	int size = LARGEST;

	if (number.kind == NUMBER_FINITE && number.digits != 0) {
		char digits[FORMAT_SIZE];
		char *last = format_finite(digits, (int128)magnitude_of(number.digits), 0);

		size = LARGEST / 2 + (int)(last - digits) + number.exponent;
		end = put_pairs(end, digits, last);
	}
	if (number.digits < 0)
		invert(start + 2, end);
	uint16_t head = htobe16((uint16_t)(ZERO + number_sign(number) * size));
	memcpy(start, &head, sizeof head);
	place->size += (size_t)(end - start);
}

void place_add_bytes(struct buffer *place, struct text text)
{
	buffer_add_byte(place, (char)TEXT);
	buffer_add(place, text);
	buffer_add_byte(place, '\0');
}

/* A digit that stands for them all against other bytes, then their count, then the digits. */
static char *put_numeral(char *out, struct text digits)
{
	size_t count = digits.size;

	*out++ = '0';
	for (; count >= UINT8_MAX; count -= UINT8_MAX)
		*out++ = (char)UINT8_MAX;
	*out++ = (char)count;
	return copy_padded(out, digits);
}

/* Takes off `rest` what comes before its first digit, or a vector's worth of that. */
static struct text take_letters(struct text *rest)
{
	size_t size = scan_first(scan_range(rest->data, '0', '9'));
	struct text letters = {rest->data, size < rest->size ? size : rest->size};

	*rest = text_after(*rest, letters.size);
	return letters;
}

void place_add_name(struct buffer *place, struct text text)
{
	char *start = buffer_reserve(place, 3 * text.size + 2), *out = start;
	bool has_zeros = false;

	*out++ = (char)TEXT;
	for (struct text rest = text; rest.size > 0;) {
		out = copy_padded(out, take_letters(&rest));
		struct text digits = text_digits(&rest);
		while (digits.size > 1 && digits.data[0] == '0') {
			digits = text_after(digits, 1);
			has_zeros = true;
		}
		if (digits.size > 0)
			out = put_numeral(out, digits);
	}
	*out++ = '\0';
	place->size += (size_t)(out - start);
	/* r09 and r9 are different names, whose rows must not mingle. */
	if (has_zeros)
		place_add_bytes(place, text);
	else
		place_add_last(place);
}

void place_add_last(struct buffer *place)
{
	buffer_add_byte(place, (char)LAST);
}

void place_reverse(struct buffer *place, size_t start)
{
	invert(place->data + start, place->data + place->size);
}
