/* Text as exact numbers, in no locale. */
#ifndef COMMON_PARSE_H
#define COMMON_PARSE_H

#include <endian.h>

#include "common/number.h"

/*
 * Reads all of `text`, less blanks around it: [+-]DIGITS[.DIGITS][e[+-]DIGITS] with `point` for the
 * dot, or inf, infinity or nan in any case. Empty text, NA and -- are missing. False for anything
 * else, and for an exponent past NUMBER_EXPONENT_LIMIT.
 */
bool parse_number(struct text text, char point, struct number *number);

/* Appends the up to 8 digits that start `text` to `*digits`, and returns how many there were. */
static inline size_t parse_eight_digits(struct text text, uint64_t *digits)
{
	uint64_t word;

	memcpy(&word, text.data, sizeof word);
	word = le64toh(word) ^ UINT64_C(0x3030303030303030);
	uint64_t others =
		((word + UINT64_C(0x7676767676767676)) | word) & UINT64_C(0x8080808080808080);
	size_t count = others ? (size_t)__builtin_ctzll(others) / 8 : 8;
	count = count < text.size ? count : text.size;

	/* Drop the other bytes, then join neighbours into pairs, fours and all eight. */
	word = word << (32 - 4 * count) << (32 - 4 * count);
	word = (word * (10 << 8 | 1)) >> 8 & UINT64_C(0x00ff00ff00ff00ff);
	word = (word * (100 << 16 | 1)) >> 16 & UINT64_C(0x0000ffff0000ffff);
	word = (word * (UINT64_C(10000) << 32 | 1)) >> 32;
	*digits = *digits * small_powers_of_ten[count] + word;
	return count;
}

static inline size_t parse_digits(struct text text, uint64_t *digits)
{
	size_t at = 0, count;

	do
		at += count = parse_eight_digits(text_after(text, at), digits);
	while (count == 8 && at < text.size);
	return at;
}

/*
 * The usual case of parse_number(), quickly: DIGITS[.DIGITS] in at most 19 bytes of padded text.
 * False means only that parse_number() must decide.
 */
static inline bool parse_plain(struct text text, struct number *number)
{
	uint64_t digits = 0;
	size_t whole = parse_digits(text, &digits), decimals = 0;

	if (whole == 0 || text.size > 19)
		return false;
	if (whole < text.size) {
		decimals = parse_digits(text_after(text, whole + 1), &digits);
		if (text.data[whole] != '.' || whole + 1 + decimals != text.size)
			return false;
	}
	*number = number_finite(digits, -(int)decimals);
	return true;
}

#endif
