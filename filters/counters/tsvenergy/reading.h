/* The numbers of one energy row, checked and in our units. */
#ifndef TSVENERGY_READING_H
#define TSVENERGY_READING_H

#include "filters/counters/tsvenergy/columns.h"

struct reading {
	struct number value;   /* joules, or watts; missing if unknown */
	struct number seconds; /* the row's time; missing for a total */
	int64_t time;          /* the same in nanoseconds, or 0 */
};

bool reading_is_joules(struct text unit);
bool reading_is_watts(struct text unit);

/* Of the table's current row. A value or unit that cannot be right ends the program. */
struct reading reading_of_row(struct table *table, const struct columns *columns, bool is_power);

#endif
