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
	int scale;            /* from scale_of(), or 0 */
	bool missing;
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

/* Consecutive rows of the input, and where each one's group keeps a part. */
struct rows {
	size_t count;
	char *const *states;
	size_t offset;
	const struct value *values, *others;
};

typedef void add_function(void *state, const struct value *value, const struct value *other);

/* Adds a narrow value, or returns false if it is not narrow or needs more care. */
typedef bool quick_function(void *state, int64_t digits, int scale);

/* A part's add_rows(), with `quick` inlined. That may be NULL. */
__attribute__((always_inline)) static inline void add_each(quick_function *quick, add_function *add,
                                                           struct rows rows)
{
	for (size_t i = 0; i < rows.count; i++) {
		const struct value *value = &rows.values[i];
		char *state = rows.states[i] + rows.offset;

		if (__builtin_expect(
			    quick && quick(state, (int64_t)value->number.digits, value->scale), 1))
			continue;
		if (!value->missing)
			add(state, value, &rows.others[i]);
	}
}

struct part {
	size_t size;
	/* `value` is not missing. `other` is the weight or key, for the parts that have one. */
	add_function *add;
	void (*merge)(void *state, void *later); /* `later` is then only released */
	void (*save)(const void *state, struct cell_writer *writer);
	void (*load)(void *state, struct cell_reader *reader); /* into a zeroed state */
	void (*release)(void *state);                          /* optional */
	void (*add_rows)(const struct rows *rows);             /* optional, for speed */
};

#endif
