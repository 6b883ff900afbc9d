/*
 * A log of intervals repeats a few lines, with other digits each time. A line's shape is its text
 * with every digit made 0. Lines of one shape have their parts in the same places, so only the
 * first of them need be parsed.
 */
#ifndef PERFSTAT2TSV_SHAPES_H
#define PERFSTAT2TSV_SHAPES_H

#include "common/base/dictionary.h"
#include "filters/counters/perfstat2tsv/line.h"

enum { SHAPE_LONGEST = 1024 }; /* bytes */

/* A zeroed one is empty and ready. */
struct shapes {
	struct dictionary keys;
	struct shape *items;
	size_t capacity;
	char key[SHAPE_LONGEST];
};

/* Keeps where the parts of `line`, as it was parsed, lie in padded `text`. */
void shapes_learn(struct shapes *shapes, struct text text, const struct line *line, char form);

/* Cuts padded `text` into `line`. False if no line of that shape and form has been learnt. */
bool shapes_recall(struct shapes *shapes, struct text text, struct line *line, char form);

void shapes_free(struct shapes *shapes);

#endif
