/* --higher and --lower: conditions that a series' first row meets. */
#ifndef COMPARE_DIRECTIVES_H
#define COMPARE_DIRECTIVES_H

#include "filters/compare/series.h"

/* Finds their columns. In a wide table, `metric` may stand for the name of the value's column. */
void directives_bind(struct series_set *set, struct table *table);

/* For a series that the table's current row has begun. */
void directives_apply(struct series_set *set, size_t series, struct table *table);

void directives_warn_of_unused(const struct series_set *set);

#endif
