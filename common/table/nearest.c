#include "common/table/nearest.h"

#include <ctype.h>

enum { SUGGESTIONS = 3, LETTERS = 26 };

/* The pairs of neighbouring letters in a name: a bit for each second letter, under the first. */
struct pairs {
	uint32_t after[LETTERS + 1]; /* the last stands for the start */
};

struct suggestion {
	size_t name;
	int likeness;
	struct pairs pairs; /* of the whole name */
};

static struct pairs pairs_of(struct text name)
{
	struct pairs pairs = {{0}};
	int before = LETTERS;

	for (size_t i = 0; i < name.size; i++) {
		int letter = tolower((unsigned char)name.data[i]) - 'a';

		if (letter >= 0 && letter < LETTERS) {
			pairs.after[before] |= UINT32_C(1) << letter;
			before = letter;
		}
	}
	return pairs;
}

/* The share of their pairs that both have, in thousandths. */
static int likeness(const struct pairs *a, const struct pairs *b)
{
	int both = 0, either = 0;

	for (int i = 0; i <= LETTERS; i++) {
		both += __builtin_popcount(a->after[i] & b->after[i]);
		either += __builtin_popcount(a->after[i] | b->after[i]);
	}
	return either > 0 ? 1000 * both / either : 0;
}

/* The end of `name` that has as many parts as `model`. */
static struct text last_parts(struct text name, struct text model)
{
	size_t dots = 0, start = name.size;

	for (size_t i = 0; i < model.size; i++)
		dots += model.data[i] == '.';
	while (start > 0 && (name.data[start - 1] != '.' || dots-- > 0))
		start--;
	return text_after(name, start);
}

/* Keeps `best` in order. Names that differ only in an index count as one. */
static void offer(struct suggestion *best, struct suggestion suggestion)
{
	int place = SUGGESTIONS - 1;

	for (int i = 0; i < SUGGESTIONS; i++)
		if (memcmp(&best[i].pairs, &suggestion.pairs, sizeof suggestion.pairs) == 0)
			return;
	for (; place > 0 && best[place - 1].likeness < suggestion.likeness; place--)
		best[place] = best[place - 1];
	best[place] = suggestion;
}

struct listed nearest_names(const struct dictionary *names, struct text wanted)
{
	struct suggestion best[SUGGESTIONS] = {{0}};
	struct pairs model = pairs_of(wanted);
	struct dictionary chosen = {0};

	for (size_t i = 0; i < names->count; i++) {
		struct text name = dictionary_key(names, i);
		struct pairs pairs = pairs_of(last_parts(name, wanted));
		int score = likeness(&model, &pairs);

		if (score > best[SUGGESTIONS - 1].likeness)
			offer(best, (struct suggestion){i, score, pairs_of(name)});
	}
	for (int i = 0; i < SUGGESTIONS; i++)
		if (best[i].likeness > best[0].likeness / 2)
			dictionary_add(&chosen, dictionary_key(names, best[i].name));
	struct listed listed = chosen.count > 0 ? names_list(&chosen) : (struct listed){""};
	dictionary_free(&chosen);
	return listed;
}
