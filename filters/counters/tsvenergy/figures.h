/* The figures of a group of rows, from the meters that were picked for it. */
#ifndef TSVENERGY_FIGURES_H
#define TSVENERGY_FIGURES_H

#include "filters/counters/tsvenergy/ledger.h"

enum figure { SECONDS, ENERGY, PACKAGE, DRAM, CORES, GPU, PSYS, NODE, MEAN, PEAK, HOURS, FIGURES };

/* What was not measured is missing. */
struct figures {
	struct number of[FIGURES];
	bool is_of_cards; /* no other meter was read */
	bool is_void;     /* the group has only rows that start an interval or repeat a meter */
};

/* One for each of the ledger's groups, in an array that the caller frees. */
struct figures *figures_find(const struct ledger *ledger);

#endif
