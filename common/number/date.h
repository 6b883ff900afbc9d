/* Dates and times as exact seconds since 1970. One with no zone is taken as UTC. */
#ifndef COMMON_NUMBER_DATE_H
#define COMMON_NUMBER_DATE_H

#include "common/base/buffer.h"
#include "common/number/number.h"

/* How to read a date whose spelling does not say, such as 03/04/2026, 03042026 or 03/04/26. */
enum date_layout { DATE_PLAIN, DATE_DAY_FIRST, DATE_MONTH_FIRST, DATE_YEAR_FIRST, DATE_LAYOUTS };

/*
 * A day, perhaps with a time and a zone. These can be read in only one way, so every layout takes
 * them: 2026-03-31, 2026.03.31, 20260331, 2026-03, 31-Mar-2026, March 31, 2026, and what date(1)
 * and git write. A time follows a blank, T, _ or -, as 14:05[:00.5], 14-05, 1405 or 2:05 PM.
 */
bool date_read(struct text text, enum date_layout layout, struct number *seconds);

/* The same for a date that starts `rest`, which is left with what follows. */
bool date_take(struct text *rest, enum date_layout layout, struct number *seconds);

/* By a format of strptime(3). Seconds that end the text may have a fraction. %s alone also takes
 * milliseconds, microseconds and nanoseconds. */
bool date_read_as(struct text text, const char *format, struct number *seconds);

/* Appends it in UTC, by a format of strftime(3). False unless its year is from 1 to 9999. */
bool date_write(struct buffer *text, struct number seconds, const char *format);

#endif
