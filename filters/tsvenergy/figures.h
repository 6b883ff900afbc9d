/* The figures of each group, and the table of them. */
#ifndef TSVENERGY_FIGURES_H
#define TSVENERGY_FIGURES_H

#include "filters/tsvenergy/ledger.h"

/* A group's column that repeats the name of a figure ends the program. */
void figures_write_header(const struct ledger *ledger, struct output *output);

/* A row for each group, in the order in which they first appeared. */
void figures_write(const struct ledger *ledger, struct output *output);

#endif
