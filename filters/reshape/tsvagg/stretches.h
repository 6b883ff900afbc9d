/* Reads a large file in several stretches at once. */
#ifndef TSVAGG_STRETCHES_H
#define TSVAGG_STRETCHES_H

#include "filters/reshape/tsvagg/tally.h"

/* tally_read() for a file whose header has just been read, with threads where they help. */
void stretches_read(struct tally *tally, struct table *table);

#endif
