/* The metrics' titles in a timeline's header, which likwid joins with no quotes. */
#ifndef LIKWID2TSV_TITLES_H
#define LIKWID2TSV_TITLES_H

#include "filters/counters/likwid2tsv/grid.h"

/* For any separator but a blank. */
void titles_split(struct text text, char separator, struct cells *titles);

/*
 * With -o, blanks part both the titles and their words: "Clock [MHz] CPI L2 miss rate". This finds
 * `count` titles by their units and capitals. False if it cannot.
 */
bool titles_split_words(struct text text, size_t count, struct cells *titles);

#endif
