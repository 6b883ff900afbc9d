/* Where a table's header is and what separates its cells. Only the table reader uses this. */
#ifndef COMMON_TABLE_TABLE_LAYOUT_H
#define COMMON_TABLE_TABLE_LAYOUT_H

#include "common/table/table.h"

/*
 * Passes over empty lines and titles, so that the header is next, and sets `*separator` to that of
 * a CSV file, or 0. `wanted` are the columns that the header should hold.
 */
bool layout_find(struct input *input, const struct table_options *options,
                 const struct strings *wanted, char *separator);

#endif
