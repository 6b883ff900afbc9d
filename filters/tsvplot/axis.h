/* The different cells of a column, and where along an axis each is drawn. */
#ifndef TSVPLOT_AXIS_H
#define TSVPLOT_AXIS_H

#include "common/base/dictionary.h"

enum scale {
	SCALE_NUMBERS,
	SCALE_DATES, /* places are seconds since 1970 */
	SCALE_NAMES, /* places are 0, 1, 2... */
};

struct axis {
	struct buffer label; /* a cell (see row.h) */
	struct dictionary cells;
	enum scale scale;
	double *places; /* for each cell; not finite if it has none */
	size_t *order;  /* on a scale of names, the cell at each place */
};

enum spacing {
	SPACING_TRUE,   /* numbers and dates lie at their values */
	SPACING_SORTED, /* they are names, in the order of their values */
	SPACING_LISTED, /* they are names, which come in order of first appearance */
};

/* Once all the cells are in: chooses the scale that fits them all, and fills in their places. */
void axis_place(struct axis *axis, enum spacing spacing);

/* On a scale of names. */
static inline struct text axis_name_at(const struct axis *axis, size_t place)
{
	return dictionary_key(&axis->cells, axis->order[place]);
}

#endif
