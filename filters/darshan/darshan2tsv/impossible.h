/* Values that real logs hold but that cannot be true, such as a negative time. */
#ifndef DARSHAN2TSV_IMPOSSIBLE_H
#define DARSHAN2TSV_IMPOSSIBLE_H

#include "filters/darshan/darshan2tsv/reader.h"

/* Counts such a value of the current record, and warns of the first few in a log. */
void impossible_report(struct reader *reader, struct text metric, struct text value);

bool impossible_look_closer(struct reader *reader, size_t counter);

/* Whether that counter of the current record is impossible; if so, it is reported. */
static inline bool impossible_check(struct reader *reader, size_t counter)
{
	return reader->record.values[counter].bits >= reader->layout.fields[counter].suspect &&
	       impossible_look_closer(reader, counter);
}

/* After the last record: counts those that had no warning of their own. */
void impossible_warn_of_rest(struct reader *reader);

#endif
