#include "common/base/scan.h"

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

const struct scanner *scan_implementations(void)
{
	static const struct scanner all[] = {{"avx2", offsets_avx2},
	                                     {"sse2", offsets_baseline},
	                                     {"portable", offsets_portable},
	                                     {0}};

	return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") ? all : all + 1;
}
#else
const struct scanner *scan_implementations(void)
{
	static const struct scanner all[] = {
		{"baseline", offsets_baseline}, {"portable", offsets_portable}, {0}};

	return all;
}
#endif

size_t scan_offsets(struct text text, char low, char high, uint32_t *offsets)
{
	return scan_implementations()->offsets(text, low, high, offsets);
}
