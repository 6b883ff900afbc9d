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
	struct buffer label;     /* a cell (see row.h) */
	struct dictionary cells; /* those of several columns have tabs between them */
	char **units;            /* for each cell; NULL unless they tell units apart */
	bool has_groups;         /* a cell is a group's name, a tab and a member's */
	enum scale scale;
	bool has_values; /* the cells are numbers or dates, even if drawn as names */
	double *places;  /* for each cell; not finite if it has none */
	size_t *order;   /* on a scale of names, the cells from first to last */
};

enum spacing {
	SPACING_TRUE,   /* numbers and dates lie at their values */
	SPACING_SORTED, /* they are names, in the order of their values */
	SPACING_LISTED, /* they are names, which come in order of first appearance */
};

/* Once all the cells are in: chooses the scale that fits them all, and fills in their places. */
void axis_place(struct axis *axis, enum spacing spacing);

/* The same for groups of names, with an empty place between one group and the next. */
void axis_place_groups(struct axis *axis);

/* A cell that lies at this place, which must have one. It takes a search. */
struct text axis_cell_at(const struct axis *axis, double place);

/* The rest are for a scale of names, where `rank` counts them from the first. */

static inline struct text axis_name_at(const struct axis *axis, size_t rank)
{
	return dictionary_key(&axis->cells, axis->order[rank]);
}

static inline double axis_last_place(const struct axis *axis)
{
	return axis->places[axis->order[axis->cells.count - 1]];
}

/* Replaces `name` with one fit to show: commas for tabs, and any unit. */
void axis_describe(const struct axis *axis, size_t rank, struct buffer *name);

#endif
