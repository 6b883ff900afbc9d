/* Where a table says what unit a column's numbers are in. */
#ifndef COMMON_TABLE_UNIT_COLUMN_H
#define COMMON_TABLE_UNIT_COLUMN_H

#include "common/number/unit.h"

/*
 * The column that gives each row's unit for `column`, or DICTIONARY_ABSENT. That is COL_unit for
 * any COL; `unit` for `value`, also after a prefix such as tsvjoin adds; `unit` for a result such
 * as `mean` or `self`, where there is no `value`; and Google Benchmark's `time_unit` for COL_time.
 */
size_t unit_column_of(const struct dictionary *names, size_t column);

/*
 * The unit that a name states: in brackets, as in bw(MiB/s), or a rate, as in ns_per_day. Or NULL.
 */
const struct unit *unit_in_name(struct text name);

#endif
