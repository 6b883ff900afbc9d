/* The two ways to fill a comparison's pairs: from two tables, or from the end of a history. */
#ifndef TSVDIFF_SIDES_H
#define TSVDIFF_SIDES_H

#include "filters/compare/history.h"
#include "filters/compare/tsvdiff/comparison.h"

/* `runs` stand behind each row that has perf's `variance`; 0 if that is not known. */
void sides_from_tables(struct comparison *comparison, const struct table_options *reading,
                       const char *base, const char *new, long runs);

/*
 * Each key's last night, against the median of the `count` before. The history keeps exact values.
 */
void sides_from_history(struct comparison *comparison, const struct history *history, size_t count,
                        bool with_margin);

#endif
