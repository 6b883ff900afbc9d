#include "filters/gem5/gem5stats2tsv/plain.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

typedef uint64_t range_function(const char *data, char low, char high);

/* Reading more would move the lines that were taken. */
static inline bool take_line(struct input *input, struct text *line)
{
	return input->next_end != input->end_count && input_line(input, line);
}

/* The bytes after a name, a bit for each. */
struct window {
	const char *data;
	uint64_t filled, digits; /* `filled` loses each word that is taken */
};

static inline bool has_digit_next(const struct window *window)
{
	return window->filled & -window->filled & window->digits;
}

/* Takes a word that starts with a digit. It must be a number and then `suffix` more bytes. */
static inline bool take_number(struct window *window, struct text *number, unsigned suffix)
{
	uint64_t word = window->filled, carried = word + (word & -word);
	uint64_t others = word & ~carried & (~carried >> suffix) & ~window->digits;

	if (carried == 0) /* it may go on past the window */
		return false;
	*number = text_between(window->data + __builtin_ctzll(word),
	                       window->data + __builtin_ctzll(carried) - suffix);
	window->filled &= carried;
	return others == 0 ||
	       ((others & (others - 1)) == 0 && window->data[__builtin_ctzll(others)] == '.');
}

static inline bool pass_percentage(struct window *window)
{
	struct text number;

	return take_number(window, &number, 1) && *text_end(number) == '%';
}

static inline bool announces_buckets(struct text name)
{
	return text_ends(name, "ket_size") || text_ends(name, "n_bucket") ||
	       text_ends(name, "x_bucket");
}

__attribute__((always_inline)) static inline bool split(range_function *range, struct text line,
                                                        struct stat_line *stat)
{
	const char *at = line.data;
	uint64_t blanks;

	while (!(blanks = range(at, '\0', ' '))) /* the line's end is one */
		at += SCAN_WIDTH;
	at += __builtin_ctzll(blanks);
	size_t left = (size_t)(text_end(line) - at);
	uint64_t inside = left < SCAN_WIDTH ? (UINT64_C(1) << left) - 1 : UINT64_MAX;
	struct window window = {at, ~range(at, '\0', ' ') & inside, range(at, '0', '9')};

	stat->name = text_between(line.data, at);
	if (at == line.data || announces_buckets(stat->name) || !has_digit_next(&window) ||
	    !take_number(&window, &stat->value, 0))
		return false;
	if (has_digit_next(&window) &&
	    (!pass_percentage(&window) || (has_digit_next(&window) && !pass_percentage(&window))))
		return false;
	at = window.filled ? at + __builtin_ctzll(window.filled) : text_end(line);
	stat->note = text_between(at, text_end(line));
	return window.filled ? *at == '#' || (*at == '(' && text_ends(line, ")"))
	                     : left <= SCAN_WIDTH;
}

__attribute__((always_inline)) static inline void
take_with(range_function *range, struct plain_lines *lines, struct input *input)
{
	struct stat_line *stat = lines->stats;

	lines->other.data = NULL;
	for (struct text line; stat < lines->stats + PLAIN_MOST && take_line(input, &line); stat++)
		if (!split(range, line, stat)) {
			lines->other = line;
			break;
		}
	lines->count = (size_t)(stat - lines->stats);
}

__attribute__((flatten)) void plain_take_baseline(struct plain_lines *lines, struct input *input)
{
	take_with(scan_range, lines, input);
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

__attribute__((target("avx2,bmi,bmi2"), flatten)) static void take_avx2(struct plain_lines *lines,
                                                                        struct input *input)
{
	take_with(range_avx2, lines, input);
}
#endif

void plain_take(struct plain_lines *lines, struct input *input)
{
#if defined(__x86_64__)
	if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
		take_avx2(lines, input);
		return;
	}
#endif
	plain_take_baseline(lines, input);
}
