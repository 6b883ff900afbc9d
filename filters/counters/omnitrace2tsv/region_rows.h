/* Turns the regions of timemory's profile into rows. */
#ifndef OMNITRACE2TSV_REGION_ROWS_H
#define OMNITRACE2TSV_REGION_ROWS_H

#include "filters/counters/omnitrace2tsv/energy.h"

/* Leaves the last rows for the caller to commit. */
void region_rows_write(struct energy *energy);

#endif
