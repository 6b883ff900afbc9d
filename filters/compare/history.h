/*
 * A table as a history: each series' samples, in the order of the nights. Bad input ends the
 * program. Nothing here is freed, so keep it static.
 */
#ifndef COMPARE_HISTORY_H
#define COMPARE_HISTORY_H

#include <math.h>

#include "common/number/axis.h"
#include "filters/compare/series.h"

struct sample {
	double value;             /* nan if missing; infinite if it is, or if the cell was text */
	struct position position; /* the night is a cell of the axis */
};

struct samples {
	struct sample *items;
	size_t count, capacity;
};

/* A column that is no key, as the number of each row's cell. */
struct label {
	size_t column;
	struct dictionary cells;
	uint32_t *rows; /* NULL once it has too many cells to name series */
	size_t capacity;
};

struct history {
	/* Set these, the names in `set`, and zero the rest. */
	struct series_set set;
	const char *x; /* COL[:SUFFIX]; with none, each row of a series is a night of its own */
	struct strings carry_names;
	bool keeps_rows;  /* whole, in `rows` */
	bool keeps_exact; /* a sample's row is then its index in `exact` */

	const char *x_name;
	char *bare_x;
	struct dictionary names; /* the table's header */
	size_t x_column;         /* without `x` it is a guess, or TABLE_ABSENT */
	struct axis axis;
	struct samples *samples; /* of each series */
	size_t row_count, capacity;
	bool adds_rows; /* its samples are the totals of runs */

	struct label *labels; /* those of `carry_names` come first */
	size_t label_count;
	struct buffer rows;
	struct exact {
		struct number value;
		uint32_t row;
	} * exact;
	size_t exact_count, exact_capacity;
	uint32_t round;     /* the night, if no column names it */
	bool has_latecomer; /* a series began after the first round, so rounds may not be nights */
};

/* Reads the rest of an open table. */
void history_read(struct history *history, struct table *table);

/* The name in `x`. */
const char *history_x_name(struct history *history);

/* Equal for samples of one night, however it is written. */
static inline uint32_t history_rank(const struct history *history, const struct sample *sample)
{
	return history->axis.ranks ? history->axis.ranks[sample->position.night]
	                           : sample->position.night;
}

static inline struct text history_night(const struct history *history, const struct sample *sample)
{
	return dictionary_key(&history->axis.cells, sample->position.night);
}

/* The number of a sample's cell in a label. */
static inline uint32_t history_label(const struct history *history, const struct label *label,
                                     const struct sample *sample)
{
	uint32_t row = sample->position.row;

	return label->rows[history->keeps_exact ? history->exact[row].row : row];
}

/* A sample's cell in one of the columns of `carry_names`. */
static inline struct text history_carried(const struct history *history, size_t number,
                                          const struct sample *sample)
{
	const struct label *label = &history->labels[number];

	return dictionary_key(&label->cells, history_label(history, label, sample));
}

#endif
