/* The two ways to write the figures: one for each of the ledger's groups. */
#ifndef TSVENERGY_LAYOUTS_H
#define TSVENERGY_LAYOUTS_H

#include "filters/counters/tsvenergy/figures.h"

/* A group's column that repeats the name of a figure ends the program. */
void rows_write(const struct ledger *ledger, const struct figures *figures, struct output *output);

/* For a person: a paragraph for each group, with rounded figures and their shares. */
void paragraphs_write(const struct ledger *ledger, const struct figures *figures,
                      struct output *output);

#endif
