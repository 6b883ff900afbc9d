/* The parts that keep some of the values as they are. */
#ifndef TSVAGG_PICKS_H
#define TSVAGG_PICKS_H

#include "filters/reshape/tsvagg/part.h"

/* A cell, and for argmin and argmax the number that won it its place. Ties go to the first. */
struct pick {
	struct number number;    /* missing until there is a pick */
	const struct unit *unit; /* of that number; for first and last, of the cell */
	uint64_t time;           /* see picks_start_timing() */
	char *data;
	size_t size, capacity;
};

/*
 * For argmin and argmax. A value with no unit is in the base unit if scales differ, and else in
 * that of the others. Which holds is known only at the end, so once such values meet, there are two
 * picks.
 */
struct contest {
	struct pick pick;
	struct pick *in_base; /* NULL while it would be the same */
};

static inline const struct pick *contest_winner(const struct contest *contest, bool is_converted)
{
	return is_converted && contest->in_base ? contest->in_base : &contest->pick;
}

/* Takes a pick that has no unit from `unit` to its base: its number, and its cell if `is_value`. */
void pick_convert(struct pick *pick, const struct unit *unit, bool is_value);

/*
 * From now on picks note when they were made, so that those of groups whose rows alternate can be
 * merged. Only one thread may then read rows.
 */
void picks_start_timing(void);

/* Two of struct pick, two of struct contest, and a struct dictionary. */
extern const struct part part_first, part_last, part_least_row, part_greatest_row, part_distinct;

#endif
