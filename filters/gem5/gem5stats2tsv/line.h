/* The fields of one line of stats.txt: NAME VALUE [PDF% [CDF%]] [# DESCRIPTION] [(UNIT)]. */
#ifndef GEM5STATS2TSV_LINE_H
#define GEM5STATS2TSV_LINE_H

#include "common/base/scan.h"
#include "common/number/parse.h"

/* Every text is padded. The percentages are without their sign, and empty when not printed. */
struct stat_line {
	struct text name, value, pdf, cdf;
	struct text note; /* the description and unit, as printed */
};

/* Walks the words of a padded line, a vector at a time. */
struct words {
	const char *window, *end;
	uint64_t edges;   /* where, in the window, a word starts or has ended */
	uint64_t in_word; /* at the window's last byte */
};

static inline void words_scan(struct words *words)
{
	uint64_t filled = ~scan_range(words->window, '\0', ' ');
	size_t left = (size_t)(words->end - words->window);

	if (left < SCAN_WIDTH)
		filled &= (UINT64_C(1) << left) - 1;
	words->edges = filled ^ (filled << 1 | words->in_word);
	words->in_word = filled >> (SCAN_WIDTH - 1);
}

static inline struct words words_of(struct text line)
{
	struct words words = {.window = line.data, .end = text_end(line)};

	words_scan(&words);
	return words;
}

static inline const char *words_edge(struct words *words)
{
	while (words->edges == 0) {
		if (words->end - words->window <= SCAN_WIDTH)
			return words->end;
		words->window += SCAN_WIDTH;
		words_scan(words);
	}
	const char *edge = words->window + __builtin_ctzll(words->edges);
	words->edges &= words->edges - 1;
	return edge;
}

/* Empty at the end of the line. */
static inline struct text words_next(struct words *words)
{
	const char *start = words_edge(words);

	return text_between(start, words_edge(words));
}

/* Checks a value that is not plain digits, and gives the old spellings of nan today's. */
bool line_odd_value(struct text *value);

static inline bool line_value(struct text *value)
{
	return parse_find_point(*value) > 0 || line_odd_value(value);
}

/* Reads what follows a value. `*after` is the first word that is no percentage. */
static inline bool line_percentages(struct words *words, struct stat_line *stat, struct text *after)
{
	struct text *const fields[] = {&stat->pdf, &stat->cdf};

	*after = words_next(words);
	stat->pdf = stat->cdf = (struct text){after->data, 0};
	for (int i = 0; i < 2 && after->size > 1 && text_end(*after)[-1] == '%'; i++) {
		if (after->data[0] == '#' || after->data[0] == '(') /* the note */
			break;
		*fields[i] = (struct text){after->data, after->size - 1};
		if (!line_value(fields[i]))
			return false;
		*after = words_next(words);
	}
	return true;
}

/* Takes the rest of the line, from `first`, as the note. False if it cannot be one. */
static inline bool line_note(const struct words *words, struct text first, struct stat_line *stat)
{
	stat->note = text_between(first.data, words->end);
	return first.size == 0 || first.data[0] == '#' ||
	       (first.data[0] == '(' && text_ends(text_trim(stat->note), ")"));
}

#endif
