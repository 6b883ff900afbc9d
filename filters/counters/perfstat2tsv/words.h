/* The words that all of perf's forms share. All text here must be padded. */
#ifndef PERFSTAT2TSV_WORDS_H
#define PERFSTAT2TSV_WORDS_H

#include "common/base/scan.h"

enum { TIME_DECIMALS = 9, THREAD_NAME_MOST = 15 };

/* How many bytes at the start of `text` are from `low` to `high`. */
static inline size_t span_of(struct text text, char low, char high)
{
	size_t size = 0, step;

	if (text.data[0] < low || text.data[0] > high)
		return 0;
	do
		size += step = scan_first(~scan_range(text.data + size, low, high));
	while (step == SCAN_WIDTH && size < text.size);
	return size < text.size ? size : text.size;
}

static inline struct text take_bytes(struct text *rest, size_t count)
{
	struct text taken = {rest->data, count};

	*rest = text_after(*rest, count);
	return taken;
}

static inline bool is_digits(struct text word)
{
	return word.size > 0 && span_of(word, '0', '9') == word.size;
}

/* DIGITS.DIGITS */
static inline bool is_fraction(struct text word)
{
	size_t whole = span_of(word, '0', '9');

	return whole > 0 && word.size < SCAN_WIDTH && whole < word.size &&
	       word.data[whole] == '.' && is_digits(text_after(word, whole + 1));
}

static inline bool starts_value(struct text text)
{
	return text.size > 0 && (is_digit(text.data[0]) || text.data[0] == '<');
}

/* Whether a word is a number, a percentage or <not counted>. A name such as 9p:x is not. */
bool is_value(struct text word);

/* The size of the interval's time that starts `text`, or 0. It has a dot in every locale. */
static inline size_t time_size(struct text text)
{
	uint64_t others = ~scan_range(text.data, '0', '9');
	size_t whole = scan_first(others), end = scan_first(others & (others - 1));

	return whole > 0 && end == whole + 1 + TIME_DECIMALS && end <= text.size &&
	                       text.data[whole] == '.'
	               ? end
	               : 0;
}

/* Orders two such times. */
static inline bool time_precedes(struct text a, struct text b)
{
	return a.size != b.size ? a.size < b.size : text_compare(a, b) < 0;
}

/* Takes <not counted> or <not supported> off `rest`. */
bool take_no_value(struct text *rest);

enum place_kind {
	PLACE_NONE,
	PLACE_SINGLE, /* CPU3, or a thread: solver-4711 */
	PLACE_GROUP,  /* S0, S0-D0-C3, N1; the number of its CPUs follows */
};
enum place_kind place_kind(struct text word);

/*
 * The size of the longest NAME-PID that starts `text`, is followed by `separator` and has a name of
 * at most `most` bytes; or 0. The kernel allows any bytes in the name.
 */
size_t thread_size(struct text text, char separator, size_t most);

/* Whether a number between a group and `rest` counts its CPUs, and is not the value. */
bool has_cpu_count(struct text group, struct text rest);

/* Whether perf is known to print such a unit or event. Others exist, so false proves nothing. */
bool is_known_unit(struct text word);
bool is_known_event(struct text word);

#endif
