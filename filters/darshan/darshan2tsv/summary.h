/* --summary: one log's I/O and findings, laid out for a person. */
#ifndef DARSHAN2TSV_SUMMARY_H
#define DARSHAN2TSV_SUMMARY_H

#include "filters/darshan/darshan2tsv/findings.h"
#include "filters/darshan/summary.h"

/* The totals are BY_FILE, or OVER_TIME for a page. It lists `head` files and file systems. */
void summary_add_io(struct summary *summary, const struct totals *totals,
                    const struct thresholds *limits, size_t head);

/* Its part that only a page has: the numbers for the plots, and who wrote and read. */
void summary_add_plots(struct summary *summary, const struct totals *totals);

#endif
