/*
 * A table as series: one for each group and value column. Bad input ends the program. Nothing here
 * is freed, so keep it static.
 */
#ifndef TSVSTEPS_HISTORY_H
#define TSVSTEPS_HISTORY_H

#include "common/table/groups.h"
#include "common/table/table.h"
#include "filters/compare/tsvsteps/axis.h"

struct sample {
	double value; /* nan if missing */
	uint32_t x;   /* among the axis's cells */
	uint32_t row; /* its number if rows are kept; else its cells among `carried` */
};

struct series {
	size_t group, column; /* the column among `values` */
	struct sample *samples;
	size_t count, capacity;
};

struct value_column {
	size_t index;
	uint64_t numbers, texts; /* how many cells; a column that has any text gives no series */
};

struct history {
	/* Set these, and zero the rest. */
	struct strings group_names, value_names, carry_names;
	const char *x_name;
	bool keeps_rows;

	struct dictionary names; /* the table's header */
	size_t *group_columns, *carry_columns, x_column;
	struct value_column *values;
	size_t value_count;
	bool is_wide; /* the name of the value column is a key too */

	struct groups groups;
	struct axis axis;
	struct dictionary carried; /* cells, each followed by a tab */
	struct buffer rows;        /* whole lines */
	size_t row_count;
	struct series *series;
	size_t count;
};

/* Reads the rest of an open table. */
void history_read(struct history *history, struct table *table);

/* Adds the name of a column to a header. A name that is there already ends the program. */
void header_add(struct dictionary *header, struct text name);

/* Adds `metric`, or `column` if that is taken, for the names of a wide table's value columns. */
void header_add_metric(struct dictionary *header);

/* The cells that tell a series from the others, and their names. */
void history_add_key_names(const struct history *history, struct dictionary *header);
void history_add_keys(const struct history *history, const struct series *series,
                      struct buffer *row);

/* Those cells with spaces between, valid until the next call. */
struct text history_series_name(const struct history *history, const struct series *series);

static inline struct text history_x(const struct history *history, const struct sample *sample)
{
	return dictionary_key(&history->axis.cells, sample->x);
}

#endif
