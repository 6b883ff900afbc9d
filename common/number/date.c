#include "common/number/date.h"

#include <time.h>

static bool take_field(struct text *rest, size_t least_digits, size_t most_digits, int most,
                       int *value)
{
	size_t size = 0;

	for (*value = 0; size < most_digits && size < rest->size && is_digit(rest->data[size]);)
		*value = 10 * *value + (rest->data[size++] - '0');
	*rest = text_after(*rest, size);
	return size >= least_digits && *value <= most;
}

static bool take_day(struct text *rest, double *seconds)
{
	int year, month, day = 1;

	if (!take_field(rest, 4, 4, 9999, &year))
		return false;
	const char *separator = text_starts(*rest, "/") ? "/" : "-";
	/* With no day, 2048-4 is more likely a pair of parameters. */
	if (!text_take(rest, separator) || rest->size < 2 || !take_field(rest, 1, 2, 12, &month))
		return false;
	if (rest->size > 0 && !(text_take(rest, separator) && take_field(rest, 1, 2, 31, &day)))
		return false;
	struct tm time = {.tm_year = year - 1900, .tm_mon = month - 1, .tm_mday = day};
	*seconds = (double)timegm(&time);
	/* timegm() moves 30 February into March. */
	return time.tm_mon == month - 1 && year >= 1900 && year < 2200;
}

static bool take_clock(struct text *rest, double *seconds)
{
	int hour, minute, second = 0, digit;

	if (!take_field(rest, 1, 2, 23, &hour) || !text_take(rest, ":") ||
	    !take_field(rest, 2, 2, 59, &minute) ||
	    (text_take(rest, ":") && !take_field(rest, 2, 2, 60, &second)))
		return false;
	*seconds += 3600 * hour + 60 * minute + second;
	double place = 1;
	if (text_take(rest, ".") || text_take(rest, ",")) /* date -Ins writes a comma */
		while (take_field(rest, 1, 1, 9, &digit))
			*seconds += digit * (place /= 10);
	return true;
}

static bool apply_zone(struct text zone, double *seconds)
{
	int sign = text_starts(zone, "-") ? -1 : 1, hours, minutes = 0;

	if (zone.size == 0 || text_is(zone, "Z") || text_is(zone, "UTC"))
		return true;
	if (!text_take(&zone, sign < 0 ? "-" : "+") || !take_field(&zone, 2, 2, 23, &hours))
		return false;
	if ((text_take(&zone, ":") || zone.size > 0) && !take_field(&zone, 2, 2, 59, &minutes))
		return false;
	*seconds -= sign * (3600 * hours + 60 * minutes);
	return zone.size == 0;
}

bool date_parse(struct text text, double *seconds)
{
	if (!take_day(&text, seconds))
		return false;
	return text.size == 0 ||
	       ((text_take(&text, " ") || text_take(&text, "T")) && take_clock(&text, seconds) &&
	        apply_zone(text_trim(text), seconds));
}
