/*
 * Finding bytes with vector instructions: SSE2 or NEON, which every processor of its family has,
 * and AVX2 where the running one has it. All of it reads up to SCAN_WIDTH bytes past the text
 * that it is given, so that text must be padded (see buffer.h).
 */
#ifndef COMMON_BASE_SCAN_H
#define COMMON_BASE_SCAN_H

#include "common/base/text.h"

#if defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

enum { SCAN_WIDTH = 64, SCAN_SHORT_WIDTH = 16 };

/* The twin that other processors use, and that the tests compare the rest with. */
static inline uint64_t scan_range_portable(const char *data, char low, char high)
{
	uint64_t mask = 0;

	for (int i = 0; i < SCAN_WIDTH; i++)
		mask |= (uint64_t)((uint8_t)(data[i] - low) <= (uint8_t)(high - low)) << i;
	return mask;
}

/*
 * scan_range() sets bit i where low <= data[i] <= high, for SCAN_WIDTH bytes, and
 * scan_range_short() for SCAN_SHORT_WIDTH.
 */
#if defined(__SSE2__)

static inline uint64_t scan_range_short(const char *data, char low, char high)
{
	/* There is no unsigned comparison, so move the range to the bottom of the signed one. */
	__m128i bytes = _mm_loadu_si128((const void *)data);
	__m128i moved = _mm_add_epi8(bytes, _mm_set1_epi8((char)(0x80 - low)));
	__m128i hits = low == high
	                       ? _mm_cmpeq_epi8(bytes, _mm_set1_epi8(low))
	                       : _mm_cmplt_epi8(moved, _mm_set1_epi8((char)(0x81 + high - low)));

	return (unsigned)_mm_movemask_epi8(hits);
}

static inline uint64_t scan_range(const char *data, char low, char high)
{
	return scan_range_short(data, low, high) | scan_range_short(data + 16, low, high) << 16 |
	       scan_range_short(data + 32, low, high) << 32 |
	       scan_range_short(data + 48, low, high) << 48;
}

#elif defined(__aarch64__)

/* There is no movemask, so each lane gets its bit, and neighbours are added up. */
static inline uint8x16_t scan_lanes(const char *data, char low, char high)
{
	const uint8x16_t weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
	uint8x16_t above = vsubq_u8(vld1q_u8((const uint8_t *)data), vdupq_n_u8((uint8_t)low));

	return vandq_u8(vcleq_u8(above, vdupq_n_u8((uint8_t)(high - low))), weights);
}

static inline uint64_t scan_range_short(const char *data, char low, char high)
{
	uint8x16_t lanes = scan_lanes(data, low, high);

	return vaddv_u8(vget_low_u8(lanes)) | (uint64_t)vaddv_u8(vget_high_u8(lanes)) << 8;
}

static inline uint64_t scan_range(const char *data, char low, char high)
{
	uint8x16_t front = vpaddq_u8(scan_lanes(data, low, high), scan_lanes(data + 16, low, high));
	uint8x16_t back =
		vpaddq_u8(scan_lanes(data + 32, low, high), scan_lanes(data + 48, low, high));
	uint8x16_t sums = vpaddq_u8(front, back);

	return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
}

#else

static inline uint64_t scan_range(const char *data, char low, char high)
{
	return scan_range_portable(data, low, high);
}

static inline uint64_t scan_range_short(const char *data, char low, char high)
{
	return scan_range(data, low, high) & UINT16_MAX;
}

#endif

static inline uint64_t scan_byte(const char *data, char byte)
{
	return scan_range(data, byte, byte);
}

/* The index of the lowest set bit, or SCAN_WIDTH. */
static inline size_t scan_first(uint64_t mask)
{
	return mask ? (size_t)__builtin_ctzll(mask) : SCAN_WIDTH;
}

/*
 * Writes the offset of every byte from `low` to `high` (fewer than 128 values) and returns how
 * many there are. `offsets` needs room for text.size + SCAN_WIDTH entries.
 */
size_t scan_offsets(struct text text, char low, char high, uint32_t *offsets);

/* scan_offsets() for the tabs and newlines of a table, which also counts the newlines. */
struct scan_counts {
	size_t cells, lines;
};
struct scan_counts scan_cells(struct text text, uint32_t *offsets);

/*
 * Finds quickly where `word` may stand before a blank or a line's end, or where a newline comes
 * before one. It passes over no such place, but may stop at others. `text.size` if it finds none.
 * The word has 1 to SCAN_SHORT_WIDTH bytes, and this reads that much further past the text.
 */
size_t scan_word_or_indent(struct text text, struct text word);

/* Every implementation of those three that this processor can run, the best first. */
struct scanner {
	const char *name; /* NULL ends the list */
	size_t (*offsets)(struct text text, char low, char high, uint32_t *offsets);
	struct scan_counts (*cells)(struct text text, uint32_t *offsets);
	size_t (*word_or_indent)(struct text text, struct text word);
};
const struct scanner *scan_implementations(void);

#endif
