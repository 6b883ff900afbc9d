/* --summary: one log's profile, laid out for a person. */
#ifndef APMPI2TSV_SUMMARY_H
#define APMPI2TSV_SUMMARY_H

#include "common/format/screen.h"
#include "filters/darshan/apmpi2tsv/overview.h"

/* At most `head` calls are listed; one more line sums the rest. */
void summary_write(struct screen *screen, const struct overview *overview, size_t head);

#endif
