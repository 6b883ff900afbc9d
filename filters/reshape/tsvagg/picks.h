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
 * From now on picks note when they were made, so that those of groups whose rows alternate can be
 * merged. Only one thread may then read rows.
 */
void picks_start_timing(void);

/* Four of struct pick, and a struct dictionary. */
extern const struct part part_first, part_last, part_least_row, part_greatest_row, part_distinct;

#endif
