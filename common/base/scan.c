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

__attribute__((always_inline)) static inline size_t count_with(range_function *range,
                                                               struct text text, char byte)
{
	size_t count = 0, at = 0;

	for (; text.size - at >= SCAN_WIDTH; at += SCAN_WIDTH)
		count += (size_t)__builtin_popcountll(range(text.data + at, byte, byte));
	uint64_t inside = (UINT64_C(1) << (text.size - at)) - 1;
	return count + (size_t)__builtin_popcountll(range(text.data + at, byte, byte) & inside);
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

static size_t count_portable(struct text text, char byte)
{
	return count_with(scan_range_portable, text, byte);
}

static size_t count_baseline(struct text text, char byte)
{
	return count_with(scan_range, text, byte);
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
__attribute__((target("avx2"))) static inline uint64_t range_avx2(const char *data, char low,
                                                                  char high)
{
	__m256i shift = _mm256_set1_epi8((char)(0x80 - low));
	__m256i limit = _mm256_set1_epi8((char)(0x81 + high - low));
	__m256i front = _mm256_add_epi8(_mm256_loadu_si256((const void *)data), shift);
	__m256i back = _mm256_add_epi8(_mm256_loadu_si256((const void *)(data + 32)), shift);

	return (uint32_t)_mm256_movemask_epi8(_mm256_cmpgt_epi8(limit, front)) |
	       (uint64_t)(uint32_t)_mm256_movemask_epi8(_mm256_cmpgt_epi8(limit, back)) << 32;
}

__attribute__((target("avx2,bmi,popcnt"))) static size_t offsets_avx2(struct text text, char low,
                                                                      char high, uint32_t *offsets)
{
	return collect(range_avx2, text, low, high, offsets);
}

__attribute__((target("avx2"))) static inline __m256i load_avx2(const char *data)
{
	return _mm256_loadu_si256((const void *)data);
}

/* Each lane counts in a byte, which is emptied before it can overflow. */
__attribute__((target("avx2,popcnt"))) static size_t count_avx2(struct text text, char byte)
{
	enum { VECTORS = 16, STRIDE = 32 * VECTORS };
	const __m256i wanted = _mm256_set1_epi8(byte), zero = _mm256_setzero_si256();
	__m256i totals = zero;

	for (; text.size >= STRIDE; text = text_after(text, STRIDE)) {
		__m256i lanes = zero;

#pragma GCC unroll 16
		for (int at = 0; at < STRIDE; at += 32)
			lanes = _mm256_sub_epi8(
				lanes, _mm256_cmpeq_epi8(load_avx2(text.data + at), wanted));
		totals += _mm256_sad_epu8(lanes, zero);
	}
	return (size_t)(totals[0] + totals[1] + totals[2] + totals[3]) +
	       count_with(range_avx2, text, byte);
}

/* The comparison is signed, so bytes beyond ASCII pass for blanks too. */
__attribute__((target("avx2"))) static inline __m256i hits_avx2(const char *at, size_t size,
                                                                __m256i first, __m256i last)
{
	const __m256i above = _mm256_set1_epi8(' ' + 1), newline = _mm256_set1_epi8('\n');
	__m256i bytes = load_avx2(at);

	return (_mm256_cmpeq_epi8(bytes, first) &
	        _mm256_cmpeq_epi8(load_avx2(at + size - 1), last) &
	        _mm256_cmpgt_epi8(above, load_avx2(at + size))) |
	       (_mm256_cmpeq_epi8(bytes, newline) & _mm256_cmpgt_epi8(above, load_avx2(at + 1)));
}

__attribute__((target("avx2,bmi"))) static size_t seek_avx2(struct text text, struct text word)
{
	const __m256i first = _mm256_set1_epi8(word.data[0]);
	const __m256i last = _mm256_set1_epi8(word.data[word.size - 1]);

	for (const char *at = text.data; at < text_end(text); at += SCAN_WIDTH) {
		__m256i front = hits_avx2(at, word.size, first, last);
		__m256i back = hits_avx2(at + 32, word.size, first, last);

		if (_mm256_movemask_epi8(front | back) == 0)
			continue;
		uint64_t hits = (uint32_t)_mm256_movemask_epi8(front) |
		                (uint64_t)(uint32_t)_mm256_movemask_epi8(back) << 32;
		return MIN((size_t)(at - text.data) + scan_first(hits), text.size);
	}
	return text.size;
}

const struct scanner *scan_implementations(void)
{
	static const struct scanner all[] = {
		{"avx2", offsets_avx2, count_avx2, seek_avx2},
		{"sse2", offsets_baseline, count_baseline, seek_baseline},
		{"portable", offsets_portable, count_portable, seek_portable},
		{0}};

	return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") ? all : all + 1;
}
#else
const struct scanner *scan_implementations(void)
{
	static const struct scanner all[] = {
		{"baseline", offsets_baseline, count_baseline, seek_baseline},
		{"portable", offsets_portable, count_portable, seek_portable},
		{0}};

	return all;
}
#endif

size_t scan_offsets(struct text text, char low, char high, uint32_t *offsets)
{
	return scan_implementations()->offsets(text, low, high, offsets);
}

size_t scan_count(struct text text, char byte)
{
	return scan_implementations()->count(text, byte);
}

size_t scan_word_or_indent(struct text text, struct text word)
{
	return scan_implementations()->word_or_indent(text, word);
}
