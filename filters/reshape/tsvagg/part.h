/*
 * A part is one thing that a group remembers about a column: its total, say, or its extremes.
 * Functions share parts, so sum and mean cost one addition. Every part can absorb that of a later
 * stretch of the input and be just what one pass would have made it: threads and shards rely on it.
 * A part's state starts out zeroed.
 */
#ifndef TSVAGG_PART_H
#define TSVAGG_PART_H

#include "filters/reshape/tsvagg/cells.h"

/* One cell of the current row. */
struct value {
	struct number number; /* if its column is read as numbers */
	struct text cell;     /* trimmed */
	bool missing;
	const struct unit *unit;
};

/*
 * Most numbers are narrow: finite, exact, and with digits that fit in 64 bits. Two of one scale add
 * and compare as integers. The scale is the exponent plus SCALE_BIAS, and 0 for any other number.
 */
enum { SCALE_BIAS = 1 << 16 };

static inline int scale_of(struct number number)
{
	bool is_narrow = number.kind == NUMBER_FINITE && !number.rounded &&
	                 magnitude_of(number.digits) <= INT64_MAX;

	return is_narrow ? number.exponent + SCALE_BIAS : 0;
}

/*
 * Cells such as 1.25 and 1.5 differ in scale at random, so a branch on that would be mispredicted.
 * This gives narrow digits at a scale that is the same or finer; false if they do not fit there.
 */
static inline bool rescale(int64_t *digits, int scale, int finer)
{
	enum { MOST_PLACES = 18 };
	unsigned places = (unsigned)(scale - finer);

	return places <= MOST_PLACES &&
	       !__builtin_mul_overflow(*digits, (int64_t)small_powers_of_ten[places], digits);
}

/* In the order in which partial states hold them. */
enum part_kind {
	PART_COUNT,
	PART_TOTAL,
	PART_EXTREMES,
	PART_SQUARES,
	PART_LOGARITHMS,
	PART_RECIPROCALS,
	PART_WEIGHTED,
	PART_FIRST,
	PART_LAST,
	PART_LEAST_ROW,
	PART_GREATEST_ROW,
	PART_DISTINCT,
	PART_SAMPLE,
	PART_PAIRS,
	PART_KINDS
};

/* A loop over a batch fetches the state of the row ROWS_AHEAD further on. */
enum { BATCH_ROWS = 128, ROWS_AHEAD = 16 };

/* One column of some rows. A narrow number is in `whole` too only if a part needs it there. */
struct values {
	int64_t digits[BATCH_ROWS];
	int scales[BATCH_ROWS]; /* 0 for a cell that is no narrow number */
	struct value whole[BATCH_ROWS];
	const struct unit *units[BATCH_ROWS]; /* as unit_states.h tags them; only if it has tags */
	bool are_integers;                    /* every scale is SCALE_BIAS */
};

/* A row's number, without its cell. */
static inline struct value values_at(const struct values *values, size_t row)
{
	if (values->scales[row] == 0)
		return values->whole[row];
	return (struct value){number_finite(values->digits[row], values->scales[row] - SCALE_BIAS)};
}

/* Consecutive rows of the input, and where each one's group keeps a part. */
struct rows {
	size_t count;
	char *const *states; /* and ROWS_AHEAD more of any groups */
	size_t offset;
	const struct values *values, *others;
};

__attribute__((always_inline)) static inline void prefetch_ahead(const struct rows *rows,
                                                                 size_t row)
{
	__builtin_prefetch(rows->states[row + ROWS_AHEAD] + rows->offset, 1);
}

typedef void add_function(void *state, const struct value *value, const struct value *other);

/* Adds a narrow value, or returns false if it is not narrow or needs more care. */
typedef bool quick_function(void *state, int64_t digits, int scale);

/* The add_rows() of a part that reads one column, with `quick` inlined. */
__attribute__((always_inline)) static inline void add_each(quick_function *quick, add_function *add,
                                                           struct rows rows)
{
	for (size_t i = 0; i < rows.count; i++) {
		char *state = rows.states[i] + rows.offset;

		prefetch_ahead(&rows, i);
		if (__builtin_expect(quick(state, rows.values->digits[i], rows.values->scales[i]),
		                     1))
			continue;
		struct value value = values_at(rows.values, i);
		if (!value.missing)
			add(state, &value, &value);
	}
}

/* What the values of a part's column, and of its other column, are to be multiplied by. */
struct factors {
	struct number value, other;
};

struct part {
	size_t size;
	/* `value` is not missing. `other` is the weight or key, for the parts that have one. */
	add_function *add;
	void (*merge)(void *state, void *later); /* `later` is then only released */
	void (*save)(const void *state, struct cell_writer *writer);
	void (*load)(void *state, struct cell_reader *reader); /* into a zeroed state */
	void (*release)(void *state);                          /* optional */
	void (*add_rows)(const struct rows *rows);             /* optional: needs no `whole` */
	/* For a part that computes on its values, and so needs them all in one unit. */
	void (*scale)(void *state, struct factors factors);
};

#endif
