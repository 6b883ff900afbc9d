/* The cells of --stat: each dump's hits, reduced to a value for each definition. */
#ifndef GEM5STATS2TSV_TALLY_H
#define GEM5STATS2TSV_TALLY_H

#include "filters/gem5/gem5stats2tsv/selection.h"

/* For one input. Set the first three fields and zero the rest. */
struct tally {
	struct picker *picker;
	const struct selection *selection;
	struct input *input;

	size_t dumps;
	bool warned_of_switch, has_failed;
	struct account *accounts; /* for each definition */
	uint64_t *best_ranks;     /* for each object */
	struct hit *chosen;
	size_t best_capacity, chosen_capacity;
};

/* Adds the cells of the picker's dump. False if it cannot, and then the input has failed. */
bool tally_write(struct tally *tally, struct buffer *row);

/* Warns of the cells that stayed empty, and frees it. */
void tally_finish(struct tally *tally);

#endif
