/* --grouped: one state, which is written and cleared whenever the keys change. */
#ifndef TSVAGG_GROUPED_H
#define TSVAGG_GROUPED_H

#include "filters/reshape/tsvagg/results.h"

/* The query has a key. */
void grouped_run(struct query *query, struct tally *tally, struct table *table,
                 struct ranking *ranking);

#endif
