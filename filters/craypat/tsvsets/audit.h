/* Whether a sweep is complete: a row for each set, and on standard error what is amiss. */
#ifndef TSVSETS_AUDIT_H
#define TSVSETS_AUDIT_H

#include "common/table/row.h"
#include "filters/craypat/tsvsets/sweep.h"

/* `cycles` is a metric, or SWEEP_ABSENT. */
void audit_write(const struct sweep *sweep, size_t cycles, struct output *output);

#endif
