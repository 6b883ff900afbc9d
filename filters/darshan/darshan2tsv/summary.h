/* --summary: one log's I/O and findings, laid out for a person. */
#ifndef DARSHAN2TSV_SUMMARY_H
#define DARSHAN2TSV_SUMMARY_H

#include "filters/darshan/darshan2tsv/findings.h"
#include "filters/darshan/summary.h"

/* The totals are BY_FILE. At most `head` files and file systems are listed. */
void summary_write(struct summary *summary, const struct totals *totals,
                   const struct thresholds *limits, size_t head);

#endif
