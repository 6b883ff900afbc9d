/* sacct's cells as fields of a record, in seconds, bytes, joules and kHz. */
#ifndef SACCT2TSV_VALUES_H
#define SACCT2TSV_VALUES_H

#include "common/extract/flatten.h"
#include "filters/records/sacct2tsv/fields.h"

/*
 * Adds a cell under the name that `record` has just been given. A list is spread into NAME.cpu and
 * so on, and a request of memory for each node or CPU also gives NAME.per. False if the cell is not
 * of its kind.
 */
bool values_add(struct flat_record *record, enum field_kind kind, struct text cell);

/* Whether sacct has cut a number off this cell of aligned output. */
bool values_is_cut(enum field_kind kind, struct text cell);

/* Whether a cell at the very end of the input could be the start of a longer number. */
bool values_may_go_on(enum field_kind kind, struct text cell);

#endif
