#include "common/base/scan.h"

#include <sys/param.h>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

typedef uint64_t range_function(const char *data, char low, char high);

/*
 * Writes offsets four at a time whether or not there are that many, since a branch for each one
 * would be mispredicted. The surplus is overwritten by the next call.
 */
__attribute__((always_inline)) static inline uint32_t *spread(uint64_t mask, size_t base,
                                                              uint32_t *offsets)
{
	uint32_t *end = offsets + __builtin_popcountll(mask);

	do {
#pragma GCC unroll 4
		for (int i = 0; i < 4; i++) {
			*offsets++ = (uint32_t)(base + scan_first(mask));
			mask &= mask - 1;
		}
	} while (mask);
	return end;
}

__attribute__((always_inline)) static inline size_t collect(range_function *range, struct text text,
                                                            char low, char high, uint32_t *offsets)
{
	uint32_t *end = offsets;
	size_t at = 0;

	for (; text.size - at >= SCAN_WIDTH; at += SCAN_WIDTH)
		end = spread(range(text.data + at, low, high), at, end);
	uint64_t inside = (UINT64_C(1) << (text.size - at)) - 1;
	end = spread(range(text.data + at, low, high) & inside, at, end);
	return (size_t)(end - offsets);
}

/* Goes on from `at`, adding to what was found before it. */
__attribute__((always_inline)) static inline struct scan_counts
collect_cells(range_function *range, struct text text, size_t at, uint32_t *offsets,
              struct scan_counts counts)
{
	uint32_t *end = offsets + counts.cells;

	for (; at < text.size; at += SCAN_WIDTH) {
		size_t left = text.size - at;
		uint64_t inside = left < SCAN_WIDTH ? (UINT64_C(1) << left) - 1 : UINT64_MAX;

		end = spread(range(text.data + at, '\t', '\n') & inside, at, end);
		counts.lines +=
			(size_t)__builtin_popcountll(range(text.data + at, '\n', '\n') & inside);
	}
	counts.cells = (size_t)(end - offsets);
	return counts;
}

/* Of the word, only the first and last bytes are looked at. */
__attribute__((always_inline)) static inline size_t seek_with(range_function *range,
                                                              struct text text, struct text word)
{
	const char first = word.data[0], last = word.data[word.size - 1];

	for (const char *at = text.data; at < text_end(text); at += SCAN_WIDTH) {
		uint64_t words = range(at, first, first) & range(at + word.size - 1, last, last) &
		                 range(at + word.size, '\0', ' ');
		uint64_t hits = words | (range(at, '\n', '\n') & range(at + 1, '\0', ' '));

		if (hits)
			return MIN((size_t)(at - text.data) + scan_first(hits), text.size);
	}
	return text.size;
}

static struct scan_counts cells_portable(struct text text, uint32_t *offsets)
{
	return collect_cells(scan_range_portable, text, 0, offsets, (struct scan_counts){0});
}

static struct scan_counts cells_baseline(struct text text, uint32_t *offsets)
{
	return collect_cells(scan_range, text, 0, offsets, (struct scan_counts){0});
}

static size_t seek_portable(struct text text, struct text word)
{
	return seek_with(scan_range_portable, text, word);
}

static size_t seek_baseline(struct text text, struct text word)
{
	return seek_with(scan_range, text, word);
}

static size_t offsets_portable(struct text text, char low, char high, uint32_t *offsets)
{
	return collect(scan_range_portable, text, low, high, offsets);
}

static size_t offsets_baseline(struct text text, char low, char high, uint32_t *offsets)
{
	return collect(scan_range, text, low, high, offsets);
}

#if defined(__x86_64__)
#define WITH_AVX2 __attribute__((target("avx2,bmi,popcnt")))

enum { VECTOR = 32, MOST_MASKS = 128, FLOAT_BIAS = 127 };

WITH_AVX2 static inline uint64_t mask_avx2(__m256i front, __m256i back)
{
	return (uint32_t)_mm256_movemask_epi8(front) |
	       (uint64_t)(uint32_t)_mm256_movemask_epi8(back) << 32;
}

WITH_AVX2 static inline uint64_t range_avx2(const char *data, char low, char high)
{
	__m256i shift = _mm256_set1_epi8((char)(0x80 - low));
	__m256i limit = _mm256_set1_epi8((char)(0x81 + high - low));
	__m256i front = _mm256_add_epi8(_mm256_loadu_si256((const void *)data), shift);
	__m256i back = _mm256_add_epi8(_mm256_loadu_si256((const void *)(data + 32)), shift);

	return mask_avx2(_mm256_cmpgt_epi8(limit, front), _mm256_cmpgt_epi8(limit, back));
}

WITH_AVX2 static size_t offsets_avx2(struct text text, char low, char high, uint32_t *offsets)
{
	return collect(range_avx2, text, low, high, offsets);
}

WITH_AVX2 static inline __m256i load_avx2(const void *data)
{
	return _mm256_loadu_si256(data);
}

/*
 * Tables have a tab every few bytes, and taking a mask's bits one by one would be most of the work.
 * So eight masks give up their lowest bits at once: as a float, a lone bit's exponent is its place.
 * This takes four from each mask, and returns their places plus FLOAT_BIAS, a byte each.
 */
WITH_AVX2 static inline __m256i take_four_bits(__m256i *masks)
{
	__m256i places = _mm256_setzero_si256();

#pragma GCC unroll 4
	for (int shift = 0; shift < 32; shift += 8) {
		__m256i lowest = *masks & _mm256_sub_epi32(_mm256_setzero_si256(), *masks);
		__m256i real = _mm256_castps_si256(_mm256_cvtepi32_ps(lowest));

		*masks ^= lowest;
		places |=
			_mm256_slli_epi32(_mm256_srli_epi32(_mm256_slli_epi32(real, 1), 24), shift);
	}
	return places;
}

/* Eight places for each mask. False if a mask has more bits than that. */
WITH_AVX2 static inline bool find_places(const uint32_t *masks, size_t count, uint64_t *places)
{
	__m256i left = _mm256_setzero_si256();

	for (size_t i = 0; i < count; i += 8) {
		/* In the order that the unpacking undoes. */
		__m256i eight = _mm256_permute4x64_epi64(load_avx2(masks + i), 0xd8);
		__m256i first = take_four_bits(&eight);
		__m256i second = _mm256_testz_si256(eight, eight) ? eight : take_four_bits(&eight);

		_mm256_storeu_si256((void *)(places + i), _mm256_unpacklo_epi32(first, second));
		_mm256_storeu_si256((void *)(places + i + 4), _mm256_unpackhi_epi32(first, second));
		left |= eight;
	}
	return _mm256_testz_si256(left, left);
}

/* spread() for a multiple of eight masks, each of VECTOR bytes. */
WITH_AVX2 static inline uint32_t *spread_avx2(const uint32_t *masks, size_t count, size_t base,
                                              uint32_t *offsets)
{
	__m256i bases = _mm256_set1_epi32((int)base - FLOAT_BIAS);
	uint64_t places[MOST_MASKS];

	if (!find_places(masks, count, places)) {
		for (size_t i = 0; i < count; i++)
			offsets = spread(masks[i], base + i * VECTOR, offsets);
		return offsets;
	}
#pragma GCC unroll 4
	for (size_t i = 0; i < count; i++) {
		__m256i eight = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)(places + i)));

		_mm256_storeu_si256((void *)offsets, _mm256_add_epi32(bases, eight));
		offsets += __builtin_popcount(masks[i]);
		bases = _mm256_add_epi32(bases, _mm256_set1_epi32(VECTOR));
	}
	return offsets;
}

/* Returns how many of the bits stand for newlines. Each lane counts those in a byte. */
WITH_AVX2 static inline size_t mask_cells(const char *data, size_t count, uint32_t *masks)
{
	const __m256i tab = _mm256_set1_epi8('\t'), newline = _mm256_set1_epi8('\n');
	__m256i lanes = _mm256_setzero_si256();

#pragma GCC unroll 4
	for (size_t i = 0; i < count; i++) {
		__m256i bytes = load_avx2(data + i * VECTOR);
		__m256i ends = _mm256_cmpeq_epi8(bytes, newline);

		lanes = _mm256_sub_epi8(lanes, ends);
		masks[i] = (uint32_t)_mm256_movemask_epi8(ends | _mm256_cmpeq_epi8(bytes, tab));
	}
	lanes = _mm256_sad_epu8(lanes, _mm256_setzero_si256());
	return (size_t)(lanes[0] + lanes[1] + lanes[2] + lanes[3]);
}

WITH_AVX2 static struct scan_counts cells_avx2(struct text text, uint32_t *offsets)
{
	struct scan_counts counts = {0};
	uint32_t masks[MOST_MASKS];
	size_t at = 0;

	for (size_t count; (count = MIN((text.size - at) / VECTOR / 8 * 8, MOST_MASKS)) > 0;
	     at += count * VECTOR) {
		counts.lines += mask_cells(text.data + at, count, masks);
		counts.cells =
			(size_t)(spread_avx2(masks, count, at, offsets + counts.cells) - offsets);
	}
	return collect_cells(range_avx2, text, at, offsets, counts);
}

/* The comparison is signed, so bytes beyond ASCII pass for blanks too. */
WITH_AVX2 static inline __m256i hits_avx2(const char *at, size_t size, __m256i first, __m256i last)
{
	const __m256i above = _mm256_set1_epi8(' ' + 1), newline = _mm256_set1_epi8('\n');
	__m256i bytes = load_avx2(at);

	return (_mm256_cmpeq_epi8(bytes, first) &
	        _mm256_cmpeq_epi8(load_avx2(at + size - 1), last) &
	        _mm256_cmpgt_epi8(above, load_avx2(at + size))) |
	       (_mm256_cmpeq_epi8(bytes, newline) & _mm256_cmpgt_epi8(above, load_avx2(at + 1)));
}

WITH_AVX2 static size_t seek_avx2(struct text text, struct text word)
{
	const __m256i first = _mm256_set1_epi8(word.data[0]);
	const __m256i last = _mm256_set1_epi8(word.data[word.size - 1]);

	for (const char *at = text.data; at < text_end(text); at += SCAN_WIDTH) {
		__m256i front = hits_avx2(at, word.size, first, last);
		__m256i back = hits_avx2(at + 32, word.size, first, last);

		if (_mm256_movemask_epi8(front | back) != 0)
			return MIN((size_t)(at - text.data) + scan_first(mask_avx2(front, back)),
			           text.size);
	}
	return text.size;
}

const struct scanner *scan_implementations(void)
{
	static const struct scanner all[] = {
		{"avx2", offsets_avx2, cells_avx2, seek_avx2},
		{"sse2", offsets_baseline, cells_baseline, seek_baseline},
		{"portable", offsets_portable, cells_portable, seek_portable},
		{0}};

	return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") ? all : all + 1;
}
#else
const struct scanner *scan_implementations(void)
{
	static const struct scanner all[] = {
		{"baseline", offsets_baseline, cells_baseline, seek_baseline},
		{"portable", offsets_portable, cells_portable, seek_portable},
		{0}};

	return all;
}
#endif

size_t scan_offsets(struct text text, char low, char high, uint32_t *offsets)
{
	return scan_implementations()->offsets(text, low, high, offsets);
}

struct scan_counts scan_cells(struct text text, uint32_t *offsets)
{
	return scan_implementations()->cells(text, offsets);
}

size_t scan_word_or_indent(struct text text, struct text word)
{
	return scan_implementations()->word_or_indent(text, word);
}
