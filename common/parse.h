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

/* The value of up to eight digits: neighbours are joined into pairs, fours, then all. */
static inline uint64_t parse_eight_digits(const char *digits, size_t count)
{
	uint64_t word;

	memcpy(&word, digits, sizeof word);
	word = (le64toh(word) & UINT64_C(0x0f0f0f0f0f0f0f0f))
	       << (32 - 4 * count) << (32 - 4 * count);
	word = (word * (10 << 8 | 1)) >> 8 & UINT64_C(0x00ff00ff00ff00ff);
	word = (word * (100 << 16 | 1)) >> 16 & UINT64_C(0x0000ffff0000ffff);
	return (word * (UINT64_C(10000) << 32 | 1)) >> 32;
}

/* The value of at most 19 padded digits. */
static inline uint64_t parse_digits(const char *digits, size_t count)
{
	uint64_t value = 0;

	for (; count > 8; digits += 8, count -= 8)
		value = value * 100000000 + parse_eight_digits(digits, 8);
	return value * small_powers_of_ten[count] + parse_eight_digits(digits, count);
}

/*
 * The usual case of parse_number(), quickly: DIGITS[.DIGITS] in padded text, with at most 19 digits
 * on either side. False means only that parse_number() must decide.
 */
static inline bool parse_plain(struct text text, struct number *number)
{
	size_t whole = parse_find_point(text), decimals = text.size - whole;

	if (whole == 0 || whole > 19 || decimals > 20)
		return false;
	uint128 digits = parse_digits(text.data, whole);
	if (decimals > 0) {
		decimals--; /* the point */
		digits = digits * small_powers_of_ten[decimals] +
		         parse_digits(text.data + whole + 1, decimals);
	}
	*number = number_finite((int128)digits, -(int)decimals);
	return true;
}

#endif
