/*
 * Which lines are long or have percentages cannot be predicted, so the common cases do not branch.
 */
#include "filters/gem5/gem5stats2tsv/plain.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

typedef uint64_t range_function(const char *data, char low, char high);
typedef uint64_t vector __attribute__((vector_size(32), aligned(1), may_alias));

enum { COMPARED = 3 * sizeof(vector) };

/* Adds to `differences` those of two padded texts. */
static inline void compare(vector *differences, const char *data, struct text known)
{
#define ONES UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX
	static const uint64_t ones_then_zeros[2 * COMPARED / 8] = {ONES, ONES, ONES};
	const vector *a = (const void *)data, *b = (const void *)known.data;

	for (; known.size > COMPARED; known.size -= COMPARED, a += 3, b += 3)
		*differences |= (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]);
	const vector *mask = (const void *)((const char *)ones_then_zeros + COMPARED - known.size);

	*differences |=
		((a[0] ^ b[0]) & mask[0]) | ((a[1] ^ b[1]) & mask[1]) | ((a[2] ^ b[2]) & mask[2]);
}

/* Whether the line has that name, and after `gap` bytes that note. */
static inline bool has_texts(const char *line, struct stat_line stat, size_t gap)
{
	const char *note = line + stat.name.size + gap;
	vector differences = {0};

	compare(&differences, line, stat.name);
	compare(&differences, note, stat.note);
	return !(differences[0] | differences[1] | differences[2] | differences[3] |
	         ((note[-1] != ' ') & (stat.note.size > 0)));
}

/*
 * Whether the `gap` bytes after a name are blanks, a number or nan, and up to two percentages. The
 * masks have a bit for each byte. Adding a word's first bit carries through the word.
 */
__attribute__((always_inline)) static inline bool
take_numbers(range_function *range, const char *at, size_t gap, struct reading *reading)
{
	uint64_t filled = ~range(at, ' ', ' ') & ((UINT64_C(1) << gap) - 1);
	uint64_t first = filled & -filled, value = filled & ~(filled + first);
	uint64_t digits = range(at, '0', '9') & filled;

	if (filled == 0)
		return false;
	reading->value = at + __builtin_ctzll(first);
	reading->size = (uint32_t)(__builtin_ctzll(value + first) - __builtin_ctzll(first));
	reading->is_whole = !(value & ~digits);
	uint32_t start, nan;
	memcpy(&start, reading->value, sizeof start);
	memcpy(&nan, "nan ", sizeof nan);
	digits |= value * (start == nan);

	uint64_t starts = filled & ~(filled << 1), ends = filled & ~(filled >> 1);
	uint64_t points = (digits + starts) & range(at, '.', '.');
	uint64_t signs = ends & (ends - 1), later_signs = signs & (signs - 1);

	return !((filled & 1) | (starts & ~digits) | (filled & ~(digits | points | signs)) |
	         (signs & ~range(at, '%', '%')) | (later_signs & (later_signs - 1)));
}

/* The start of the next line, or NULL unless this is a plain line of that stat, with that gap. */
__attribute__((always_inline)) static inline const char *
take_line(range_function *range, struct text rest, struct stat_line stat, size_t gap,
          struct reading *reading)
{
	size_t size = stat.name.size + gap + stat.note.size;

	if (size >= rest.size || !has_texts(rest.data, stat, gap) ||
	    !take_numbers(range, rest.data + stat.name.size, gap, reading))
		return NULL;
	if (rest.data[size] == '\n')
		return rest.data + size + 1;
	return rest.data[size] == '\r' && rest.data[size + 1] == '\n' ? rest.data + size + 2 : NULL;
}

/* The distance to the note or to the line's end; 0 if neither is near. */
__attribute__((always_inline)) static inline uint8_t find_gap(range_function *range, const char *at)
{
	uint64_t stops = range(at, '#', '#') | range(at, '(', '(') | range(at, '\n', '\r');

	return (uint8_t)(scan_first(stops) % SCAN_WIDTH);
}

/*
 * The next line's start comes from the gap that the stat had last time, so that the processor need
 * not wait for this line's bytes. If the gap has changed, the line is tried again.
 */
__attribute__((always_inline)) static inline size_t take_with(range_function *range,
                                                              struct catalog *shared,
                                                              struct text *block,
                                                              struct readings *readings)
{
	struct catalog catalog = *shared; /* a copy, which no store to a reading can change */
	struct reading *reading = readings->items;
	struct text rest = *block;
	size_t lines = 0;

	while (catalog.stats && reading < readings->items + READINGS_MOST) {
		uint32_t next = catalog.stats[catalog.last].follower;
		struct known_stat *known = &catalog.stats[next];

		if (!known->is_plain || known->name_size >= rest.size)
			break;
		const char *end =
			take_line(range, rest, catalog_stat(&catalog, next), known->gap, reading);
		if (!end) {
			uint8_t gap = find_gap(range, rest.data + known->name_size);

			if (gap == known->gap)
				break;
			known->gap = gap;
			continue;
		}
		reading->stat = catalog.last = next;
		reading += known->ignored_in != catalog.round;
		rest = text_between(end, text_end(rest));
		lines++;
	}
	readings->count = (size_t)(reading - readings->items);
	shared->last = catalog.last;
	*block = rest;
	return lines;
}

__attribute__((flatten)) size_t plain_take_baseline(struct catalog *catalog, struct text *block,
                                                    struct readings *readings)
{
	return take_with(scan_range, catalog, block, readings);
}

#if defined(__x86_64__)
__attribute__((target("avx2"))) static inline uint64_t half_avx2(const char *data, char low,
                                                                 char high)
{
	__m256i bytes = _mm256_loadu_si256((const void *)data);
	__m256i above = _mm256_sub_epi8(bytes, _mm256_set1_epi8(low));
	__m256i kept = _mm256_min_epu8(above, _mm256_set1_epi8((char)(high - low)));

	return (uint32_t)_mm256_movemask_epi8(
		low == high ? _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(low))
			    : _mm256_cmpeq_epi8(above, kept));
}

__attribute__((target("avx2"))) static inline uint64_t range_avx2(const char *data, char low,
                                                                  char high)
{
	return half_avx2(data, low, high) | half_avx2(data + 32, low, high) << 32;
}

__attribute__((target("avx2,bmi,bmi2"), flatten)) static size_t
take_avx2(struct catalog *catalog, struct text *block, struct readings *readings)
{
	return take_with(range_avx2, catalog, block, readings);
}
#endif

size_t plain_take(struct catalog *catalog, struct text *block, struct readings *readings)
{
#if defined(__x86_64__)
	if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
		return take_avx2(catalog, block, readings);
#endif
	return plain_take_baseline(catalog, block, readings);
}
