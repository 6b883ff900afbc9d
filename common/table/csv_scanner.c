/*
 * The first pass copies the text, with a tab for each separator and a NUL for each byte that must
 * be dropped or escaped: input has no NUL of its own. The second, if there was one, closes the
 * gaps. Masks have a bit for each of SCAN_WIDTH bytes. With AVX2, lines that need nothing but
 * their quotes taken off have a path of their own, in one pass.
 */
#include "common/table/csv_scanner.h"

#include "common/base/scan.h"
#include "common/table/row.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

enum need {
	NEEDS_NOTHING,
	NEEDS_QUOTES, /* there is no tab, backslash, or space beside the end of a cell */
	NEEDS_ALL,
};

/* The steps that need vectors. */
struct vectors {
	/* Copies with tabs for separators and NULs for quotes. Says what else may be needed. */
	enum need (*translate)(const char *from, char *to, char separator);
	uint64_t (*find)(const char *data, char byte);
};

struct pass {
	struct text text;
	char *copy;
	char separator;
	bool is_one_record; /* the end of the text then stands for a newline */
	bool has_gaps, has_escapes;

	/* Of the byte before the current ones: all bits if it is in quotes, and else 0 or 1. */
	uint64_t inside, starts_cell, is_closing, is_return, is_space;
};

static inline uint64_t prefix_parity(uint64_t mask)
{
#pragma GCC unroll 6
	for (int shift = 1; shift < SCAN_WIDTH; shift *= 2)
		mask ^= mask << shift;
	return mask;
}

/* The bytes that follow those of `mask`. `*carry` links each call to the next. */
static inline uint64_t following(uint64_t mask, uint64_t *carry)
{
	uint64_t moved = mask << 1 | *carry;

	*carry = mask >> (SCAN_WIDTH - 1);
	return moved;
}

static inline void fill(char *bytes, uint64_t mask, char byte)
{
	for (; mask != 0; mask &= mask - 1)
		bytes[scan_first(mask)] = byte;
}

/* The spaces that come just before each of `ends`. A cell's leading ones are NULs by now. */
static inline void drop_spaces_before(char *bytes, uint64_t ends)
{
	for (; ends != 0; ends &= ends - 1)
		for (char *byte = bytes + scan_first(ends) - 1; *byte == ' '; byte--)
			*byte = '\0';
}

/* Mends the copy of the bytes from `at` on, and returns those that no ordinary record has. */
__attribute__((always_inline)) static inline uint64_t
mend(struct pass *pass, struct vectors vectors, size_t at, bool needs_all)
{
	const char *data = pass->text.data + at, separator = pass->separator;
	const size_t left = pass->text.size - at;
	const uint64_t end = left < SCAN_WIDTH ? UINT64_C(1) << left : 0, held = end - 1;
	const uint64_t quotes = vectors.find(data, '"') & held;
	const uint64_t separators = vectors.find(data, separator) & held;
	const uint64_t newlines = vectors.find(data, '\n') & held;
	const uint64_t returns = vectors.find(data, '\r') & held;
	const uint64_t tabs = needs_all ? vectors.find(data, '\t') & held : 0;
	const uint64_t backslashes = needs_all ? vectors.find(data, '\\') & held : 0;
	const uint64_t inside = prefix_parity(quotes) ^ pass->inside; /* from an opening quote on */
	const uint64_t spaces =
		needs_all ? vectors.find(data, ' ') & held & ~separators & ~inside : 0;

	const uint64_t ends = (separators | newlines | end) & ~inside;
	const uint64_t leading = spaces & ~(spaces + (spaces & (ends << 1 | pass->starts_cell)));
	const uint64_t firsts = following(ends | leading, &pass->starts_cell);
	const uint64_t after_closing = following(quotes & ~inside, &pass->is_closing);
	const uint64_t trimmed = following(spaces & ~leading, &pass->is_space) & (ends | returns);
	const uint64_t escaped = (backslashes & ~ends) | ((tabs | newlines) & inside);
	char *copy = pass->copy + at;

	pass->inside = 0 - (inside >> (SCAN_WIDTH - 1));
	pass->has_gaps |= (quotes | leading | trimmed | escaped) != 0;
	if (((separators & inside) | (quotes & after_closing) | leading | trimmed | escaped) != 0) {
		pass->has_escapes |= escaped != 0;
		fill(copy, separators & inside, separator);
		fill(copy, quotes & after_closing, '"');
		fill(copy, leading | escaped, '\0');
		drop_spaces_before(copy, trimmed);
	}
	return (quotes & inside & ~firsts & ~after_closing) |
	       (after_closing & ~(ends | quotes | returns)) |
	       (following(returns, &pass->is_return) & ~(newlines & ~inside)) |
	       (tabs & ~inside & ~ends) | (pass->is_one_record ? 0 : newlines & inside);
}

/* Returns the offset of the first byte that no ordinary record has, or SIZE_MAX. */
__attribute__((always_inline)) static inline size_t copy_with(struct pass *result,
                                                              struct vectors vectors)
{
	struct pass pass = *result;
	const char *data = pass.text.data;
	size_t fault = SIZE_MAX;
	bool is_calm = false;  /* nothing is carried over but `starts_cell` */
	bool has_space = true; /* there may be one on either side of `at` */

	for (size_t at = 0; at <= pass.text.size; at += SCAN_WIDTH) {
		enum need need = vectors.translate(data + at, pass.copy + at, pass.separator);
		bool is_last = pass.text.size - at <= SCAN_WIDTH;

		if (is_calm && need == NEEDS_NOTHING && !is_last)
			continue;
		if (is_calm)
			pass.starts_cell = data[at - 1] == pass.separator || data[at - 1] == '\n';
		uint64_t faults = need == NEEDS_ALL || has_space || is_last
		                          ? mend(&pass, vectors, at, true)
		                          : mend(&pass, vectors, at, false);
		if (faults != 0) {
			fault = at + scan_first(faults);
			break;
		}
		has_space = data[at + SCAN_WIDTH - 1] == ' ' || data[at + SCAN_WIDTH] == ' ';
		is_calm = !(pass.inside | pass.is_closing | pass.is_return | has_space);
	}
	*result = pass;
	return fault;
}

/* Cells are short, and copying a whole vector for each would be most of the work. */
static inline char *copy_piece(char *out, const char *start, size_t size)
{
	memcpy(out, start, SCAN_SHORT_WIDTH);
	if (size > SCAN_SHORT_WIDTH)
		memcpy(out, start, SCAN_WIDTH);
	return out + size;
}

__attribute__((always_inline)) static inline char *
close_gaps(const struct pass *pass, struct vectors vectors, char *out, bool has_escapes)
{
	const char *original = pass->text.data, *copy = pass->copy;

	for (size_t at = 0, size = pass->text.size; at < size; at += SCAN_WIDTH) {
		size_t from = at, to = size - at < SCAN_WIDTH ? size : at + SCAN_WIDTH;
		uint64_t gaps =
			vectors.find(copy + at, '\0') & UINT64_MAX >> (at - to) % SCAN_WIDTH;

		for (; gaps != 0; gaps &= gaps - 1) {
			size_t gap = at + (size_t)__builtin_ctzll(gaps);

			out = copy_piece(out, copy + from, gap - from);
			from = gap + 1;
			if (has_escapes && cell_escape_letters[(uint8_t)original[gap]] != 0) {
				*out++ = '\\';
				*out++ = cell_escape_letters[(uint8_t)original[gap]];
			}
		}
		memcpy(out, copy + from, SCAN_WIDTH);
		out += to - from;
	}
	return out;
}

/* Leaves in `pass->text` the part that it converted, and gives a null text if that is none. */
__attribute__((always_inline)) static inline struct text
convert_with(struct pass *pass, struct vectors vectors, char *out)
{
	size_t fault = copy_with(pass, vectors);

	if (fault != SIZE_MAX) {
		const char *last =
			pass->is_one_record ? NULL : memrchr(pass->text.data, '\n', fault);

		if (!last)
			return (struct text){0};
		pass->text = text_between(pass->text.data, last + 1);
	}
	if (!pass->has_gaps)
		return (struct text){pass->copy, pass->text.size};
	return text_between(out, pass->has_escapes ? close_gaps(pass, vectors, out, true)
	                                           : close_gaps(pass, vectors, out, false));
}

static inline enum need translate_portably(const char *from, char *to, char separator)
{
	typedef uint8_t bytes __attribute__((vector_size(SCAN_SHORT_WIDTH)));
	bytes odd = {0};
	uint64_t halves[2];

#pragma GCC unroll 4
	for (size_t at = 0; at < SCAN_WIDTH; at += sizeof odd) {
		bytes some;

		memcpy(&some, from + at, sizeof some);
		bytes quotes = (bytes)(some == '"'), ends = (bytes)(some == (uint8_t)separator);
		odd |= quotes | (bytes)((some == '\\') | ((some <= ' ') & (some != '\n')));
		some = (some & ~(quotes | ends)) | (ends & '\t');
		memcpy(to + at, &some, sizeof some);
	}
	memcpy(halves, &odd, sizeof halves);
	return (halves[0] | halves[1]) != 0 ? NEEDS_ALL : NEEDS_NOTHING;
}

static struct text convert_portably(struct pass *pass, char *out)
{
	return convert_with(pass, (struct vectors){translate_portably, scan_byte}, out);
}

#if defined(__x86_64__)
#define WITH_AVX2 __attribute__((target("avx2,bmi,pclmul")))

WITH_AVX2 static inline __m256i equal_avx2(const char *data, char byte)
{
	return _mm256_cmpeq_epi8(_mm256_loadu_si256((const void *)data), _mm256_set1_epi8(byte));
}

WITH_AVX2 static inline uint64_t find_avx2(const char *data, char byte)
{
	return (uint32_t)_mm256_movemask_epi8(equal_avx2(data, byte)) |
	       (uint64_t)(uint32_t)_mm256_movemask_epi8(equal_avx2(data + 32, byte)) << 32;
}

/* The bytes that are in `set`, which has each at the place of its low four bits. */
WITH_AVX2 static inline __m256i among_avx2(const char *data, __m128i set)
{
	__m256i bytes = _mm256_loadu_si256((const void *)data);

	return _mm256_cmpeq_epi8(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(set), bytes),
	                         bytes);
}

/* CRLF and spaces between words are too common to mend, so this looks at the next byte too. */
WITH_AVX2 static inline enum need translate_avx2(const char *from, char *to, char separator)
{
	const __m128i odd_bytes =
		_mm_setr_epi8(0, 0, 0, 0, 0, 0, 0, 0, 0, '\t', 0, 0, '\\', 0, 0, 0);
	const __m128i blanks =
		_mm_setr_epi8(' ', 0, 0, 0, 0, 0, 0, 0, 0, 0, '\n', 0, 0, '\r', 0, 0);
	__m256i odd = _mm256_setzero_si256(), quotes = odd;

#pragma GCC unroll 2
	for (size_t at = 0; at < SCAN_WIDTH; at += sizeof odd) {
		const char *here = from + at, *next = here + 1;
		__m256i ends = equal_avx2(here, separator);
		__m256i kept = _mm256_loadu_si256((const void *)here) & ~equal_avx2(here, '"');

		quotes |= equal_avx2(here, '"');
		odd |= among_avx2(here, odd_bytes) |
		       (equal_avx2(here, '\r') & ~equal_avx2(next, '\n')) |
		       (equal_avx2(here, ' ') &
		        (equal_avx2(next, separator) | among_avx2(next, blanks))) |
		       ((ends | equal_avx2(here, '\n')) & equal_avx2(next, ' '));
		_mm256_storeu_si256((void *)(to + at),
		                    _mm256_blendv_epi8(kept, _mm256_set1_epi8('\t'), ends));
	}
	if (_mm256_movemask_epi8(odd | quotes) == 0)
		return NEEDS_NOTHING;
	return _mm256_movemask_epi8(odd) != 0 ? NEEDS_ALL : NEEDS_QUOTES;
}

/* For each mask of eight bytes, the places of those that it does not have. */
static uint8_t kept_places[256][8];

__attribute__((constructor)) static void list_kept_places(void)
{
	for (unsigned mask = 0; mask < 256; mask++)
		for (unsigned rest = mask ^ 255, count = 0; rest != 0; rest &= rest - 1)
			kept_places[mask][count++] = (uint8_t)__builtin_ctz(rest);
}

/* Copies SCAN_WIDTH bytes but for the gaps. A loop over those would be mispredicted. */
WITH_AVX2 static inline char *squeeze_avx2(char *out, const char *from, uint64_t gaps)
{
#pragma GCC unroll 8
	for (size_t at = 0; at < SCAN_WIDTH; at += 8) {
		size_t mask = (uint8_t)(gaps >> at);

		_mm_storel_epi64(
			(void *)out,
			_mm_shuffle_epi8(_mm_loadl_epi64((const void *)(from + at)),
		                         _mm_loadl_epi64((const void *)kept_places[mask])));
		out += 8 - __builtin_popcountll(mask);
	}
	return out;
}

/* Copies with tabs for separators. Gives the bytes that end cells, and those that need more. */
WITH_AVX2 static inline uint64_t find_stops_avx2(const char *from, char *to, char separator,
                                                 uint64_t *odd)
{
	const __m128i odd_bytes =
		_mm_setr_epi8(0, 0, 0, 0, 0, 0, 0, 0, 0, '\t', 0, 0, '\\', 0, 0, 0);
	const __m128i line_ends =
		_mm_setr_epi8(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, '\n', 0, 0, '\r', 0, 0);
	uint64_t stops = 0;

#pragma GCC unroll 2
	for (size_t at = 0; at < SCAN_WIDTH; at += sizeof(__m256i)) {
		const char *here = from + at;
		__m256i ends = equal_avx2(here, separator);
		__m256i odds = among_avx2(here, odd_bytes) |
		               (equal_avx2(here, '\r') & ~equal_avx2(here + 1, '\n'));

		stops |=
			(uint64_t)(uint32_t)_mm256_movemask_epi8(ends | among_avx2(here, line_ends))
			<< at;
		*odd |= (uint64_t)(uint32_t)_mm256_movemask_epi8(odds) << at;
		_mm256_storeu_si256((void *)(to + at),
		                    _mm256_blendv_epi8(_mm256_loadu_si256((const void *)here),
		                                       _mm256_set1_epi8('\t'), ends));
	}
	return stops;
}

/* A null text, unless each quote is at an end of its cell and nothing else must be changed. */
WITH_AVX2 static struct text unquote_avx2(struct text lines, char separator, char *start)
{
	uint64_t was_inside = 0, was_end = 1, was_closing = 0, was_space = 0;
	char copy[SCAN_WIDTH], *out = start;
	size_t at = 0;

	for (; at < lines.size; at += SCAN_WIDTH) {
		const char *data = lines.data + at;
		const uint64_t held = lines.size - at < SCAN_WIDTH
		                              ? (UINT64_C(1) << (lines.size - at)) - 1
		                              : UINT64_MAX;
		const uint64_t quotes = find_avx2(data, '"') & held;
		const uint64_t inside =
			was_inside ^ (uint64_t)_mm_cvtsi128_si64(_mm_clmulepi64_si128(
					     _mm_cvtsi64_si128((int64_t)quotes), _mm_set1_epi8(-1),
					     0)); /* prefix_parity() */
		uint64_t faults = 0, stops = find_stops_avx2(data, copy, separator, &faults);
		const uint64_t ends = stops & ~inside, spaces = find_avx2(data, ' ') & ~inside;
		const uint64_t firsts = following(ends, &was_end);

		faults |= (quotes & inside & ~firsts) | (spaces & firsts);
		faults |= following(quotes & ~inside, &was_closing) & ~ends;
		faults |= following(spaces, &was_space) & ends;
		if ((stops & inside) != 0) {
			faults |= stops & inside & ~find_avx2(data, separator);
			fill(copy, stops & inside, separator);
		}
		if ((faults & held) != 0)
			return (struct text){0};
		was_inside = 0 - (inside >> (SCAN_WIDTH - 1));
		out = squeeze_avx2(out, copy, quotes);
	}
	return text_between(start, out - (at - lines.size));
}

WITH_AVX2 static struct text convert_avx2(struct pass *pass, char *out)
{
	enum { SAMPLE = 256 };
	struct text text = pass->text, rows = {0};

	if (!pass->is_one_record && memchr(text.data, '"', text.size < SAMPLE ? text.size : SAMPLE))
		rows = unquote_avx2(text, pass->separator, out);
	return rows.data ? rows
	                 : convert_with(pass, (struct vectors){translate_avx2, find_avx2}, out);
}
#endif

static struct text convert(const struct csv_scanner *scanner, struct pass *pass)
{
	const size_t room =
		2 * (pass->text.size / SCAN_WIDTH + 1) * SCAN_WIDTH; /* for all escaped */

	scanner->space->size = 0;
	char *out = buffer_reserve(scanner->space, room + pass->text.size + SCAN_WIDTH);
	pass->copy = out + room + (0 - (uintptr_t)out) % SCAN_WIDTH;
	pass->separator = scanner->separator;
	pass->starts_cell = 1;
#if defined(__x86_64__)
	if (!scanner->is_portable && __builtin_cpu_supports("avx2") &&
	    __builtin_cpu_supports("bmi") && __builtin_cpu_supports("pclmul"))
		return convert_avx2(pass, out);
#endif
	return convert_portably(pass, out);
}

struct text csv_scan_lines(const struct csv_scanner *scanner, struct text *lines)
{
	struct pass pass = {*lines};
	struct text rows = convert(scanner, &pass);

	if (rows.data)
		*lines = text_after(*lines, pass.text.size);
	return rows;
}

enum csv_verdict csv_scan_record(const struct csv_scanner *scanner, struct text record,
                                 struct text *cells)
{
	struct pass pass = {record, .is_one_record = true};

	*cells = convert(scanner, &pass);
	return !cells->data ? CSV_OTHER : pass.inside ? CSV_OPEN : CSV_ORDINARY;
}
