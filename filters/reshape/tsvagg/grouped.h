/* --grouped: one state, which is written and cleared whenever the keys change. */
#ifndef TSVAGG_GROUPED_H
#define TSVAGG_GROUPED_H

#include "filters/reshape/tsvagg/results.h"

void grouped_run(struct tally *tally, struct table *table, struct ranking *ranking);

#endif
