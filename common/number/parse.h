/* Text as exact numbers, in no locale. */
#ifndef COMMON_NUMBER_PARSE_H
#define COMMON_NUMBER_PARSE_H

#include <endian.h>

#include "common/base/scan.h"
#include "common/number/number.h"

/*
 * Reads all of `text`, less blanks around it: [+-]DIGITS[.DIGITS][e[+-]DIGITS] with `point` for the
 * dot, or inf, infinity or nan in any case. Empty text, NA and -- are missing. False for anything
 * else, and for an exponent past NUMBER_EXPONENT_LIMIT.
 */
bool parse_number(struct text text, char point, struct number *number);

/* parse_number() for a table's cell, which may end in a percent sign: 89.79% is 89.79. */
bool parse_cell(struct text text, char point, struct number *number);

/* Whether parse_number() refuses `text` only for its exponent, as it does 1e1000. */
bool parse_is_out_of_range(struct text text);

/* Why it refused `text`, to follow that in a message: "is not a number", or "is past ...". */
const char *parse_fault(struct text text);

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

/* Read from 16 - N on, it has N bytes of ones and then zeros. */
static const char parse_mask[32] =
	"\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";

/*
 * parse_sixteen() gives the value of 1 to 16 padded digits with zeros added to make them 16,
 * passing over a point after the first `whole`. Neighbours are joined into pairs, fours, eights,
 * then all. The count changes from row to row, so there is no branch to mispredict.
 */
#if defined(__x86_64__)

static inline uint64_t parse_sixteen(const char *digits, size_t count, size_t whole)
{
	__m128i before = _mm_loadu_si128((const void *)digits);
	__m128i after = _mm_loadu_si128((const void *)(digits + 1));
	__m128i is_whole = _mm_loadu_si128((const void *)(parse_mask + 16 - whole));
	__m128i is_digit = _mm_loadu_si128((const void *)(parse_mask + 16 - count));
	__m128i ones = (after ^ ((before ^ after) & is_whole)) & is_digit & _mm_set1_epi8(0x0f);
	__m128i pairs = _mm_srli_epi16(_mm_mullo_epi16(ones, _mm_set1_epi16(10 << 8 | 1)), 8);
	__m128i fours = _mm_madd_epi16(pairs, _mm_set1_epi32(1 << 16 | 100));
	__m128i eights =
		_mm_madd_epi16(_mm_packs_epi32(fours, fours), _mm_set1_epi32(1 << 16 | 10000));
	uint64_t both = (uint64_t)_mm_cvtsi128_si64(eights);

	return (both & UINT32_MAX) * 100000000 + (both >> 32);
}

#else

static inline uint64_t parse_load(const char *bytes)
{
	uint64_t word;

	memcpy(&word, bytes, sizeof word);
	return le64toh(word);
}

static inline uint64_t parse_sixteen(const char *digits, size_t count, size_t whole)
{
	uint64_t value = 0;

#pragma GCC unroll 2
	for (size_t at = 0; at < 16; at += 8) {
		uint64_t before = parse_load(digits + at), after = parse_load(digits + at + 1);
		uint64_t word =
			after ^ ((before ^ after) & parse_load(parse_mask + 16 - whole + at));

		word &= parse_load(parse_mask + 16 - count + at);
		word = ((word & UINT64_C(0x0f0f0f0f0f0f0f0f)) * (10 << 8 | 1)) >> 8;
		word = ((word & UINT64_C(0x00ff00ff00ff00ff)) * (100 << 16 | 1)) >> 16;
		word = ((word & UINT64_C(0x0000ffff0000ffff)) * (UINT64_C(10000) << 32 | 1)) >> 32;
		value = value * 100000000 + word;
	}
	return value;
}

#endif

/* parse_sixteen(), less the zeros that it added. */
static inline uint64_t parse_digits(const char *digits, size_t count, size_t whole)
{
	/* 5^-N modulo 2^64: multiplying by it divides a multiple of 5^N exactly. */
	static const uint64_t inverses[16] = {
		0x0000000000000001, 0xcccccccccccccccd, 0x8f5c28f5c28f5c29, 0x1cac083126e978d5,
		0xd288ce703afb7e91, 0x5d4e8fb00bcbe61d, 0x790fb65668c26139, 0xe5032477ae8d46a5,
		0xc767074b22e90e21, 0x8e47ce423a2e9c6d, 0x4fa7f60d3ed61f49, 0x0fee64690c913975,
		0x3662e0e1cf503eb1, 0xa47a2cf9f6433fbd, 0x54186f653140a659, 0x7738164770402145};
	size_t zeros = (16 - count) % 16;

	return (parse_sixteen(digits, count, whole) >> zeros) * inverses[zeros];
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

/*
 * Tells numbers from text in a padded cell. 1,5 counts as a number, so that a column of them is not
 * passed over, and reading it asks for --decimal-comma.
 */
static inline bool parse_loosely(struct text text, struct number *number)
{
	return parse_plain(text, number) || parse_cell(text, '.', number) ||
	       parse_cell(text, ',', number);
}

#endif
