#include "filters/reshape/tsvagg/column.h"

#if defined(__x86_64__)

#include <immintrin.h>

#define WITH_AVX2 __attribute__((target("avx2,bmi,bmi2")))

bool column_is_quick(void)
{
	return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
}

/* The cell that ends at `mark`. One of the last column keeps its carriage return. */
static inline struct text cell_at(const char *block, const uint32_t *mark)
{
	uint32_t start = mark[-1] + 1;

	return (struct text){block + start, mark[0] - start};
}

WITH_AVX2 static inline uint64_t same_bytes(const char *a, const char *b)
{
	return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(
		_mm256_loadu_si256((const void *)a), _mm256_loadu_si256((const void *)b)));
}

WITH_AVX2 static inline bool starts_with(const char *data, struct text start)
{
	for (;; data += SCAN_WIDTH, start = text_after(start, SCAN_WIDTH)) {
		size_t same = _tzcnt_u64(~(same_bytes(data, start.data) |
		                           same_bytes(data + 32, start.data + 32) << 32));

		if (__builtin_expect(same >= start.size, 1))
			return true;
		if (same < SCAN_WIDTH)
			return false;
	}
}

/* A label, such as a run's name, stays the same for many rows. */
WITH_AVX2 static size_t repeat_key(const struct table_run *run, size_t column, size_t row,
                                   const struct dictionary *keys, uint32_t *numbers)
{
	const struct text key = dictionary_key(keys, keys->last);
	const char *block = run->block;
	const size_t width = run->width, count = key.size <= sizeof(__m256i) ? run->count : 0;
	const uint32_t *mark = run->marks + row * width + column, number = keys->last;

	for (; row < count; row++, mark += width) {
		struct text cell = cell_at(block, mark);

		if (cell.size != key.size ||
		    _tzcnt_u64(~same_bytes(key.data, cell.data)) < key.size)
			break;
		numbers[row] = number;
	}
	return row;
}

WITH_AVX2 size_t column_guess_keys(const struct table_run *run, size_t column, size_t row,
                                   struct dictionary *keys, uint32_t *numbers)
{
	const struct dictionary_entry *entries = keys->entries;

	if (keys->count > 0 && entries[keys->last].follower == keys->last)
		row = repeat_key(run, column, row, keys, numbers);
	const char *block = run->block, *bytes = keys->keys.data;
	const size_t width = run->width, count = keys->count > 0 ? run->count : 0;
	const uint32_t *mark = run->marks + row * width + column;
	size_t last = keys->last;

	for (; row < count; row++, mark += width) {
		size_t guess = entries[last].follower;
		struct text cell = cell_at(block, mark);

		if (entries[guess].size != cell.size ||
		    !starts_with(bytes + entries[guess].offset, cell))
			break;
		numbers[row] = (uint32_t)(last = guess);
	}
	keys->last = (uint32_t)last;
	return row;
}

WITH_AVX2 size_t column_repeat_units(const struct table_run *run, size_t column, size_t row,
                                     const uint32_t *groups, const struct unit_numbers *known,
                                     const struct unit **units)
{
	const struct unit_numbers copy = *known; /* which the compiler can keep in registers */
	const char *block = run->block;
	const size_t width = run->width, count = run->count;
	const uint32_t *mark = run->marks + row * width + column;

	for (; row < count; row++, mark += width) {
		size_t number = copy.of_groups[groups[row] % REMEMBERED_GROUPS];
		struct text name = dictionary_key(&copy.names, number), cell = cell_at(block, mark);

		if (name.size != cell.size ||
		    _tzcnt_u64(~same_bytes(name.data, cell.data)) < cell.size)
			break;
		units[row] = copy.units[number];
	}
	return row;
}

/* Moves `count` digits to the right, closing the gap before the last `fraction`, and joins them. */
WITH_AVX2 static inline uint64_t join_digits(__m128i digits, size_t count, size_t fraction)
{
	static const int8_t places[32] = {-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1,
	                                  -1, -1, -1, -1, -1, 0,  1,  2,  3,  4,  5,
	                                  6,  7,  8,  9,  10, 11, 12, 13, 14, 15};
	static const int8_t gaps[32] = {[16] = 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
	__m128i sources = _mm_add_epi8(_mm_loadu_si128((const void *)(places + count)),
	                               _mm_loadu_si128((const void *)(gaps + fraction)));
	__m128i pairs =
		_mm_maddubs_epi16(_mm_shuffle_epi8(digits, sources), _mm_set1_epi16(1 << 8 | 10));
	__m128i fours = _mm_madd_epi16(pairs, _mm_set1_epi32(1 << 16 | 100));
	__m128i eights =
		_mm_madd_epi16(_mm_packs_epi32(fours, fours), _mm_set1_epi32(1 << 16 | 10000));
	uint64_t both = (uint64_t)_mm_cvtsi128_si64(eights);

	return (both & UINT32_MAX) * 100000000 + (both >> 32);
}

WITH_AVX2 size_t column_read_numbers(const struct table_run *run, size_t column, size_t row,
                                     struct values *values)
{
	const char *block = run->block;
	const size_t width = run->width;
	const uint32_t *mark = run->marks + row * width + column;

	for (const size_t end = run->count; row < end; row++, mark += width) {
		struct text cell = cell_at(block, mark);
		__m128i digits = _mm_loadu_si128((const void *)cell.data) ^ _mm_set1_epi8('0');
		__m128i too_large = _mm_adds_epu8(digits, _mm_set1_epi8(0x80 - 10));
		uint64_t others =
			_bzhi_u64((uint32_t)_mm_movemask_epi8(too_large), (uint32_t)cell.size);
		size_t count = cell.size, fraction = 0;

		if (cell.size - 1 >= sizeof digits)
			break;
		if (others != 0) {
			size_t point = _tzcnt_u64(others);

			if (point == 0 || cell.data[point] != '.' || _blsr_u64(others) != 0)
				break;
			fraction = --count - point;
		}
		values->digits[row] = (int64_t)join_digits(digits, count, fraction);
		values->scales[row] = SCALE_BIAS - (int)fraction;
	}
	return row;
}

/* Each cell's digits are first put at the end of a word, and then four words are joined at once. */
WITH_AVX2 bool column_read_integers(const struct table_run *run, size_t column,
                                    struct values *values)
{
	const char *block = run->block;
	const size_t width = run->width, count = run->count;
	const uint32_t *mark = run->marks + column;
	__m256i too_large = _mm256_setzero_si256();
	uint32_t gaps = 0;

	memset(values->digits + (count - 1) / 4 * 4, 0, sizeof too_large);
	for (size_t row = 0; row < count; row++, mark += width) {
		struct text cell = cell_at(block, mark);
		uint32_t gap = 8 - (uint32_t)cell.size;
		uint64_t word;

		memcpy(&word, cell.data, sizeof word);
		values->digits[row] =
			(int64_t)((word ^ UINT64_C(0x3030303030303030)) << 8 * gap % 64);
		gaps |= gap;
	}
	for (size_t row = 0; row < count; row += 4) {
		__m256i digits = _mm256_loadu_si256((const void *)(values->digits + row));
		__m256i pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
		__m256i fours = _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 100));

		too_large |= _mm256_adds_epu8(digits, _mm256_set1_epi8(0x80 - 10));
		_mm256_storeu_si256(
			(void *)(values->digits + row),
			_mm256_add_epi64(_mm256_mul_epu32(fours, _mm256_set1_epi32(10000)),
		                         _mm256_srli_epi64(fours, 32)));
		_mm_storeu_si128((void *)(values->scales + row), _mm_set1_epi32(SCALE_BIAS));
	}
	return gaps < 8 && _mm256_movemask_epi8(too_large) == 0;
}

#else

bool column_is_quick(void)
{
	return false;
}

size_t column_guess_keys(const struct table_run *run, size_t column, size_t row,
                         struct dictionary *keys, uint32_t *numbers)
{
	(void)run, (void)column, (void)keys, (void)numbers;
	return row;
}

size_t column_read_numbers(const struct table_run *run, size_t column, size_t row,
                           struct values *values)
{
	(void)run, (void)column, (void)values;
	return row;
}

size_t column_repeat_units(const struct table_run *run, size_t column, size_t row,
                           const uint32_t *groups, const struct unit_numbers *known,
                           const struct unit **units)
{
	(void)run, (void)column, (void)groups, (void)known, (void)units;
	return row;
}

bool column_read_integers(const struct table_run *run, size_t column, struct values *values)
{
	(void)run, (void)column, (void)values;
	return false;
}

#endif
