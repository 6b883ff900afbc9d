/* gem5 writes no units in a config. These are the ones that its parameters' types fix. */
#ifndef GEM5CONFIG2TSV_UNIT_H
#define GEM5CONFIG2TSV_UNIT_H

#include "filters/gem5/config.h"

/* Byte, Tick or Cycle, as in stats.txt; or "" where it is not known. */
const char *unit_of(struct config *config, struct text name);

#endif
