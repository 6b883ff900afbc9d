/*
 * Which lines are long or have percentages cannot be predicted, so the common cases do not branch.
 */
#include "filters/gem5/gem5stats2tsv/plain.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

typedef uint64_t vector __attribute__((vector_size(32), aligned(1), may_alias));

/* Which of SCAN_WIDTH bytes are of each kind, with a bit for each byte. */
struct kinds {
	uint64_t blanks, digits, points, percents;
};

/* What each kind of processor does in its own way. */
struct instructions {
	struct kinds (*kinds_of)(const char *data);
	bool (*is_zero)(const vector *bits);
};

enum { COMPARED = 3 * sizeof(vector) };

/* Adds to `differences` those of two padded texts. */
static inline void compare(vector *differences, const char *data, struct text known)
{
#define ONES UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX
	static const uint64_t ones_then_zeros[2 * COMPARED / 8] = {ONES, ONES, ONES};
	const vector *a = (const void *)data, *b = (const void *)known.data;

	for (; __builtin_expect(known.size > COMPARED, false);
	     known.size -= COMPARED, a += 3, b += 3)
		*differences |= (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]);
	const vector *mask = (const void *)((const char *)ones_then_zeros + COMPARED - known.size);

	*differences |=
		((a[0] ^ b[0]) & mask[0]) | ((a[1] ^ b[1]) & mask[1]) | ((a[2] ^ b[2]) & mask[2]);
}

/* How many bytes come before the first of no such kind, or else before the last. */
static inline size_t kinds_span(struct kinds kinds)
{
	uint64_t known = kinds.blanks | kinds.digits | kinds.points | kinds.percents;

	return (size_t)__builtin_ctzll(~known | UINT64_C(1) << (SCAN_WIDTH - 1));
}

/*
 * Whether the `filled` bytes are a number and up to two percentages, each after a blank. Adding a
 * word's first bit to its digits carries to the one place where it may have a point.
 */
static inline bool are_numbers(struct kinds kinds, uint64_t span, uint64_t filled)
{
	uint64_t starts = filled & ~(filled << 1), ends = filled & ~(filled >> 1);
	uint64_t signs = ends & (ends - 1), later_signs = signs & (signs - 1);
	uint64_t faults = (filled & 1) | (starts & ~kinds.digits) |
	                  (kinds.points & ~(kinds.digits + starts)) | (kinds.percents ^ signs) |
	                  (later_signs & (later_signs - 1));

	return filled != 0 && !(faults & span);
}

static inline bool is_nan(const char *word)
{
	return memcmp(word - 1, " nan", 4) == 0 && (unsigned char)word[3] <= ' ';
}

/*
 * Passes the numbers after a name, and the blanks around them. NULL unless they are plain. The
 * value goes to `reading`, if there is one. They mostly take the room that they took last time, and
 * using that figure lets the processor start on the next line before it has seen this one's bytes.
 * It is volatile, or the compiler would use the one just found, which it knows to be equal.
 */
static inline const char *take_numbers(const char *at, struct kinds kinds,
                                       volatile uint8_t *last_gap, struct reading *reading)
{
	uint64_t digits = kinds.digits;
	size_t gap = kinds_span(kinds);

	if (__builtin_expect(gap != *last_gap, false)) {
		if (is_nan(at + gap))
			kinds.digits |= UINT64_C(7) << gap;
		*last_gap = (uint8_t)kinds_span(kinds);
	}
	gap = *last_gap;
	uint64_t span = (UINT64_C(1) << gap) - 1, filled = span & ~kinds.blanks;

	if (!are_numbers(kinds, span, filled)) {
		*last_gap = 0; /* or a nan that starts there would never be seen */
		return NULL;
	}
	if (reading) {
		uint64_t first = filled & -filled, past = (filled + first) & ~filled;

		reading->value = at + __builtin_ctzll(first);
		reading->size = (uint32_t)(__builtin_ctzll(past) - __builtin_ctzll(first));
		reading->is_whole = !((past - first) & ~digits);
	}
	return at + gap;
}

/* After a short name, the padding alone would push the note out of one scan's reach. */
static inline const char *pass_padding(const char *line, size_t name_size)
{
	static const char blanks[] = "                ";
	const size_t size = sizeof blanks - 1;

	if (__builtin_expect(name_size < size, false) &&
	    memcmp(line + name_size, blanks, size) == 0)
		return line + name_size + size - 1;
	return line + name_size;
}

/* The start of the next line, or NULL unless this is a plain line of that stat. */
__attribute__((always_inline)) static inline const char *
take_line(struct instructions with, const char *line, const char *limit, struct catalog *catalog,
          uint32_t number, struct reading *reading)
{
	struct stat_line stat = catalog_stat(catalog, number);
	const char *numbers = pass_padding(line, stat.name.size);
	vector differences = {0};

	if (numbers >= limit)
		return NULL;
	compare(&differences, line, stat.name);
	const char *note =
		take_numbers(numbers, with.kinds_of(numbers), &catalog->stats[number].gap, reading);
	if (!note || note + stat.note.size >= limit)
		return NULL;
	if (stat.note.size > 0) {
		if (note[-1] != ' ')
			return NULL;
		compare(&differences, note, stat.note);
	}
	const char *end = note + stat.note.size;
	if (!with.is_zero(&differences))
		return NULL;
	if (__builtin_expect(end[0] == '\n', true))
		return end + 1;
	return end[0] == '\r' && end[1] == '\n' ? end + 2 : NULL;
}

__attribute__((always_inline)) static inline size_t take_with(struct instructions with,
                                                              struct catalog *catalog,
                                                              struct text *block,
                                                              struct readings *readings)
{
	const char *line = block->data, *limit = text_end(*block);
	size_t lines = 0;

	for (readings->count = 0; catalog->stats && readings->count < READINGS_MOST; lines++) {
		uint32_t stat = catalog->stats[catalog->last].follower;
		struct reading *reading = &readings->items[readings->count];
		bool is_wanted = catalog->stats[stat].ignored_in != catalog->round;

		if (!catalog->stats[stat].is_plain)
			break;
		/* Two calls, so that the compiler makes a leaner one for ignored stats. */
		const char *next = is_wanted ? take_line(with, line, limit, catalog, stat, reading)
		                             : take_line(with, line, limit, catalog, stat, NULL);
		if (!next)
			break;
		if (is_wanted) {
			reading->stat = stat;
			readings->count++;
		}
		catalog->last = stat;
		line = next;
	}
	if (catalog->stats && line < limit && readings->count < READINGS_MOST)
		catalog_guess_again(catalog);
	*block = text_between(line, limit);
	return lines;
}

static inline struct kinds kinds_of(const char *data)
{
	return (struct kinds){scan_byte(data, ' '), scan_range(data, '0', '9'),
	                      scan_byte(data, '.'), scan_byte(data, '%')};
}

static inline bool is_zero(const vector *bits)
{
	return !((*bits)[0] | (*bits)[1] | (*bits)[2] | (*bits)[3]);
}

__attribute__((flatten)) size_t plain_take_baseline(struct catalog *catalog, struct text *block,
                                                    struct readings *readings)
{
	return take_with((struct instructions){kinds_of, is_zero}, catalog, block, readings);
}

#if defined(__x86_64__)
/* Which bytes are in a set, whose members each stand at the index of their last four bits. */
__attribute__((target("avx2"))) static inline uint64_t members_avx2(const char *data,
                                                                    const char set[static 16])
{
	__m256i table = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)set));
	uint64_t members = 0;

#pragma GCC unroll 2
	for (int i = 0; i < SCAN_WIDTH; i += 32) {
		__m256i bytes = _mm256_loadu_si256((const void *)(data + i));
		__m256i found = _mm256_cmpeq_epi8(_mm256_shuffle_epi8(table, bytes), bytes);

		members |= (uint64_t)(uint32_t)_mm256_movemask_epi8(found) << i;
	}
	return members;
}

/* Three sets tell four kinds apart. A byte at another index than its own only fills the place. */
__attribute__((target("avx2"))) static inline struct kinds kinds_avx2(const char *data)
{
	uint64_t numeric = members_avx2(data, "0123456789    . ");
	uint64_t marks = members_avx2(data, ".....%..........");

	return (struct kinds){members_avx2(data, "                "), numeric & ~marks,
	                      numeric & marks, marks & ~numeric};
}

__attribute__((target("avx2"))) static inline bool is_zero_avx2(const vector *bits)
{
	return _mm256_testz_si256((__m256i)*bits, (__m256i)*bits);
}

__attribute__((target("avx2,bmi,bmi2"), flatten)) static size_t
take_avx2(struct catalog *catalog, struct text *block, struct readings *readings)
{
	return take_with((struct instructions){kinds_avx2, is_zero_avx2}, catalog, block, readings);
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
