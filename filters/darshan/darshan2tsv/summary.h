/* --summary: one log's I/O and findings, laid out for a person. */
#ifndef DARSHAN2TSV_SUMMARY_H
#define DARSHAN2TSV_SUMMARY_H

#include "common/format/screen.h"
#include "filters/darshan/darshan2tsv/findings.h"

/* The totals are BY_FILE. At most `head` files and file systems are listed. */
void summary_write(struct screen *screen, const struct totals *totals,
                   const struct thresholds *limits, size_t head);

#endif
