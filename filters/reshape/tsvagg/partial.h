/* --partial and --combine: a tally as text. share/doc/partial-states.md has the format. */
#ifndef TSVAGG_PARTIAL_H
#define TSVAGG_PARTIAL_H

#include "filters/reshape/tsvagg/tally.h"

void partial_write(struct tally *tally, uint64_t nan_count, struct output *output);

/*
 * Merges every state in `input` into the tally, and adds their nans to `*nan_count`. The first
 * state that `query` meets gives it its titles. A fault is left in the input.
 */
void partial_read(struct tally *tally, struct query *query, struct input *input,
                  uint64_t *nan_count);

#endif
