/* A capture holds only 64-bit integers, so a counter with fractions goes in times 10^places. */
#ifndef TSV2APC_SCALE_H
#define TSV2APC_SCALE_H

#include "filters/gem5/charts.h"

struct scale {
	int places;
	bool is_ipc; /* thousandths, cut and with no units, as m5stats2streamline.py has it */
};

enum fit { FIT_EXACT, FIT_ROUNDED, FIT_NONE };

/* The fewest places that make every value whole, or the most that its largest allows. */
struct scale scale_choose(const struct counter *counter);

/* An ipc counts as rounded only where cutting leaves nothing of it. */
enum fit scale_apply(struct scale scale, struct number value, int64_t *scaled);

#endif
