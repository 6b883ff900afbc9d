/* Picks one view for each physical meter, so that what is picked may be added. */
#ifndef TSVENERGY_METERS_H
#define TSVENERGY_METERS_H

#include "filters/counters/tsvenergy/ledger.h"

struct views {
	const struct view **items;
	size_t count;
};

/* The views picked, ordered by group, step and domain. The caller frees `items`. */
struct views meters_pick(const struct ledger *ledger);

/* Puts them in that order. */
void views_sort(struct views views);

/* These take the first group's views off `rest`, or its first step's, or that one's domain's. */
struct views views_take_group(struct views *rest);
struct views views_take_step(struct views *rest);
struct views views_take_domain(struct views *rest);

#endif
