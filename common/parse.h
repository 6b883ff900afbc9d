/* Text as exact numbers, in no locale. */
#ifndef COMMON_PARSE_H
#define COMMON_PARSE_H

#include <endian.h>

#include "common/number.h"
#include "common/scan.h"

/*
 * Reads all of `text`, less blanks around it: [+-]DIGITS[.DIGITS][e[+-]DIGITS] with `point` for the
 * dot, or inf, infinity or nan in any case. Empty text, NA and -- are missing. False for anything
 * else, and for an exponent past NUMBER_EXPONENT_LIMIT.
 */
bool parse_number(struct text text, char point, struct number *number);

/*
 * Where the point is in padded text of the form DIGITS[.DIGITS]: `text.size` if there is none.
 * 0 means that the text has another form, or is longer than two short vectors.
 */
static inline size_t parse_find_point(struct text text)
{
	uint64_t digits = scan_range_short(text.data, '0', '9');

	if (text.size > SCAN_SHORT_WIDTH) {
		if (text.size > 2 * SCAN_SHORT_WIDTH)
			return 0;
		digits |= scan_range_short(text.data + SCAN_SHORT_WIDTH, '0', '9')
		          << SCAN_SHORT_WIDTH;
	}
	uint64_t end = UINT64_C(1) << text.size, others = ~digits & (end - 1);
	size_t point = (size_t)__builtin_ctzll(others | end);
	bool is_plain =
		(others == 0) | (((others & (others - 1)) == 0) & (text.data[point] == '.'));
	return is_plain ? point : 0;
}

/* Eight digits, the first in the lowest byte: neighbours are joined into pairs, fours, then all. */
static inline uint64_t parse_eight_digits(uint64_t word)
{
	word = ((word & UINT64_C(0x0f0f0f0f0f0f0f0f)) * (10 << 8 | 1)) >> 8;
	word = ((word & UINT64_C(0x00ff00ff00ff00ff)) * (100 << 16 | 1)) >> 16;
	return ((word & UINT64_C(0x0000ffff0000ffff)) * (UINT64_C(10000) << 32 | 1)) >> 32;
}

static inline uint64_t parse_load(const char *bytes)
{
	uint64_t word;

	memcpy(&word, bytes, sizeof word);
	return le64toh(word);
}

/*
 * The value of 1 to 16 padded digits, with a point to pass over after the first `whole`. Their
 * number changes from row to row, so there is no branch to mispredict.
 */
static inline uint64_t parse_digits(const char *digits, size_t count, size_t whole)
{
	static const char ones[32] =
		"\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";
	uint64_t halves[2];

#pragma GCC unroll 2
	for (int i = 0; i < 2; i++) {
		uint64_t before = parse_load(digits + 8 * i),
			 after = parse_load(digits + 8 * i + 1);

		halves[i] = after ^ ((before ^ after) & parse_load(ones + 16 - whole + 8 * i));
	}
	uint128 all = ((uint128)halves[1] << 64 | halves[0]) << (128 - 8 * count);
	return parse_eight_digits((uint64_t)all) * 100000000 +
	       parse_eight_digits((uint64_t)(all >> 64));
}

/*
 * The usual case of parse_number(), quickly: DIGITS[.DIGITS] in up to 32 bytes of padded text.
 * False means only that parse_number() must decide.
 */
static inline bool parse_plain(struct text text, struct number *number)
{
	size_t whole = parse_find_point(text), count = text.size - (whole < text.size);
	uint128 digits;

	if (whole == 0)
		return false;
	if (count <= 16) {
		digits = parse_digits(text.data, count, whole);
	} else {
		const char *rest = text.data + 16 + (whole < 16);

		digits = (uint128)parse_digits(text.data, 16, whole < 16 ? whole : 16) *
		                 small_powers_of_ten[count - 16] +
		         parse_digits(rest, count - 16, whole < 16 ? 16 : whole - 16);
	}
	*number = number_finite((int128)digits, (int)whole - (int)count);
	return true;
}

#endif
