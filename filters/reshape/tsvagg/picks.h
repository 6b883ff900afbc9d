/* The parts that keep some of the values as they are. */
#ifndef TSVAGG_PICKS_H
#define TSVAGG_PICKS_H

#include "filters/reshape/tsvagg/part.h"

/* A cell, and for argmin and argmax the number that won it its place. Ties go to the first. */
struct pick {
	struct number number; /* missing until there is a pick */
	char *data;
	size_t size, capacity;
};

/* Four of struct pick, and a struct dictionary. */
extern const struct part part_first, part_last, part_least_row, part_greatest_row, part_distinct;

#endif
