/* Turns a trace's counter values into rows. */
#ifndef OMNITRACE2TSV_COUNTER_ROWS_H
#define OMNITRACE2TSV_COUNTER_ROWS_H

#include "filters/counters/omnitrace2tsv/energy.h"

/* Leaves the last rows for the caller to commit. */
void counter_rows_write(struct energy *energy);

#endif
