/* The numbers of a row, checked and in joules, watts and seconds. */
#ifndef TSVENERGY_READING_H
#define TSVENERGY_READING_H

#include "common/number/unit.h"
#include "filters/counters/tsvenergy/columns.h"

struct units {
	const struct unit *joule, *watt, *second, *nanosecond;
	struct unit_cache of_values, of_times;
	struct buffer time_cell; /* the latest, and its nanoseconds */
	int64_t time;
};

struct units units_make(void);
void units_free(struct units *units);

struct reading {
	struct number value; /* joules, or watts; missing if unknown */
	bool has_time;       /* or else it is a total */
	int64_t time;        /* nanoseconds */
};

/* These read the table's current row. A value or unit that cannot be right ends the program. */

struct reading reading_of_row(struct table *table, const struct columns *columns,
                              struct units *units, bool is_power);

/* A value that is a length of time, in `usual` if the row has no unit. */
struct number reading_seconds(struct table *table, const struct columns *columns,
                              struct units *units, const struct unit *usual);

/* The row's time in nanoseconds. False if it has none. */
bool reading_time(struct table *table, const struct columns *columns, struct units *units,
                  int64_t *time);

#endif
