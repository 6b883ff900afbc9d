#include "filters/counters/likwid2tsv/titles.h"

#include "filters/counters/likwid2tsv/split.h"

static void join_to_last(struct cells *titles, struct text more)
{
	struct text *last = &titles->items[titles->count - 1];

	*last = text_between(last->data, text_end(more));
}

/* Some shipped groups have metrics such as "L3|MEM evict bandwidth [MBytes/s]". */
void titles_split(struct text text, char separator, struct cells *titles)
{
	split_fields(text, separator, titles);
	size_t count = titles->count;

	titles->count = 0;
	for (size_t i = 0; i < count; i++)
		if (i > 0 && text_is(titles->items[titles->count - 1], "L3") &&
		    text_starts(titles->items[i], "MEM "))
			join_to_last(titles, titles->items[i]);
		else
			titles->items[titles->count++] = titles->items[i];
}

/* How sure it is that a title ends between two words. */
enum border { BORDER_SURE, BORDER_LIKELY, BORDER_POSSIBLE, BORDER_ANY_WORD, BORDER_NONE };

static bool is_among(struct text word, const char *const *words)
{
	while (*words && !text_equal_folded(word, text_of(*words)))
		words++;
	return *words;
}

static bool starts_small(struct text word)
{
	return word.data[0] >= 'a' && word.data[0] <= 'z';
}

static enum border border_between(struct text left, struct text right)
{
	static const char *const wholes[] = {"CPI", "IPC", NULL};
	static const char *const endings[] = {"rate", "ratio", "intensity", "duration", NULL};
	static const char *const links[] = {"to",  "per", "by",  "of", "from", "to/from",
	                                    "for", "in",  "and", "on", NULL};

	if (text_starts(right, "[") || text_starts(right, "("))
		return BORDER_NONE;
	if (text_ends(left, "]") || is_among(left, wholes) || is_among(right, wholes))
		return BORDER_SURE;
	if (text_is(right, "SVE")) /* it ends as many titles as it starts */
		return BORDER_ANY_WORD;
	if (is_among(left, endings) && !text_is(right, "per"))
		return BORDER_LIKELY;
	if (starts_small(right) || is_among(right, endings) || is_among(left, links))
		return BORDER_ANY_WORD;
	return starts_small(left) || text_ends(left, ")") ? BORDER_POSSIBLE : BORDER_ANY_WORD;
}

bool titles_split_words(struct text text, size_t count, struct cells *titles)
{
	for (enum border least = BORDER_SURE; least < BORDER_NONE; least++) {
		struct text rest = text, left = text_of("");

		titles->count = 0;
		for (struct text word; (word = text_word(&rest)).size > 0; left = word)
			if (left.size == 0 || border_between(left, word) <= least)
				cells_add(titles, word);
			else
				join_to_last(titles, word);
		if (titles->count == count)
			return true;
	}
	return false;
}
