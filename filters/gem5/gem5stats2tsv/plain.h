/*
 * The quick way through a dump. Stats mostly come in the order of the dump before, so the catalog
 * knows which name and note to expect, and only the numbers between them need to be read. What this
 * makes of such a plain line is what line.h makes of it, but that it does not keep the percentages.
 */
#ifndef GEM5STATS2TSV_PLAIN_H
#define GEM5STATS2TSV_PLAIN_H

#include "filters/gem5/gem5stats2tsv/catalog.h"

enum { READINGS_MOST = 128 };

struct readings {
	struct reading items[READINGS_MOST];
	size_t count;
};

/*
 * Takes plain lines off a padded block of whole lines, and returns how many. Those of stats that
 * the catalog does not ignore become readings, and it stops when there is no room for more. After
 * stopping at a line, it expects there the stat that was its second guess.
 */
size_t plain_take(struct catalog *catalog, struct text *block, struct readings *readings);

/* The same with only the instructions that every processor has. */
size_t plain_take_baseline(struct catalog *catalog, struct text *block, struct readings *readings);

#endif
