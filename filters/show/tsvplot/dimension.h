/* The different cells of the columns of -x, --by, --facet or --marker, and the position of each. */
#ifndef TSVPLOT_DIMENSION_H
#define TSVPLOT_DIMENSION_H

#include "common/number/axis.h"

struct dimension {
	struct buffer label;     /* a cell (see row.h) */
	struct dictionary cells; /* those of several columns have tabs between them */
	struct order *orders;    /* for each of those columns, with its suffix */
	size_t column_count;
	const struct unit **units; /* for each cell; NULL unless they tell units apart */
	bool has_groups;           /* a cell is a group's name, a tab and a member's */

	/* Once it is placed. */
	enum axis_scale kind; /* names lie at 0, 1, 2..., and dates at their seconds since 1970 */
	bool has_values;      /* the cells are numbers or dates, even if drawn as names */
	bool is_size;         /* they are bytes, which go in powers of 1024 */
	const struct unit *unit; /* of the positions, if the cells are quantities drawn to scale */
	double *positions;       /* for each cell; not finite if it has none */
	uint32_t *sorted;        /* of names: the cells from first to last */
	double first, pitch;     /* of names that are evenly spaced numbers; else the pitch is 0 */
	char **names; /* for each cell, where its suffix gives it a better one; or NULL */
};

/*
 * Where a column has no suffix, these say what becomes of its cells. Words and commits have no
 * reading: only their rows can say which comes first.
 */
enum spacing {
	SPACING_MEASURED, /* numbers, quantities and dates lie at their values */
	SPACING_USUAL,    /* the same, but a few quantities such as 256kB and 1MB are names */
	SPACING_EVEN,     /* all are names, in order if they have a reading */
	SPACING_SORTED,   /* all are names, in order */
	SPACING_LISTED,   /* all are names, as they came */
};

/* Once all the cells are in. Cells that do not fit their suffix end the program. */
void dimension_position(struct dimension *dimension, enum spacing spacing);

/* Appends a cell as a date if it is a Unix time under the suffix of `order`, and else as it is. */
void dimension_add_time(struct buffer *out, struct text cell, const struct order *order);

/* A cell that lies at this position, which must have one. It takes a search. */
struct text dimension_cell_at(const struct dimension *dimension, double position);

/* The rest are for names, where `rank` counts them from the first. */

static inline struct text dimension_name_at(const struct dimension *dimension, size_t rank)
{
	size_t cell = dimension->sorted[rank];

	return dimension->names ? text_of(dimension->names[cell])
	                        : dictionary_key(&dimension->cells, cell);
}

static inline double dimension_last_position(const struct dimension *dimension)
{
	return dimension->positions[dimension->sorted[dimension->cells.count - 1]];
}

/* Replaces `name` with one fit to show: commas for tabs, and any unit. */
void dimension_describe(const struct dimension *dimension, size_t rank, struct buffer *name);

/* The same, but a bare number says nothing, so it gets its column's name. */
void dimension_describe_fully(const struct dimension *dimension, size_t rank, struct buffer *name);

#endif
