#include "filters/gpu/nvsmi2tsv/clock.h"

#include <math.h>

#include "common/number/date.h"
#include "common/number/parse.h"
#include "common/number/size_duration.h"
#include "common/number/unit.h"

enum { HOUR = 3600, DAY = 24 * HOUR };

/* A gap is long from this many usual ones, but a stall of a few seconds never is. */
static const double long_ratio = 10, least_long_gap = 5;

/* The seconds to add to a stamp that came after such a gap. */
static int64_t find_jump(const struct clock *clock, double gap, bool has_date)
{
	double tolerance = 2 + clock->usual_gap / 10;

	if (!has_date && gap < -DAY / 2.0)
		return DAY;
	if (clock->samples < 2 || clock->usual_gap > HOUR / 2.0 ||
	    fabs(fabs(gap - clock->usual_gap) - HOUR) > tolerance)
		return 0;
	return gap < 0 ? HOUR : -HOUR;
}

static double advance_to(struct clock *clock, struct number stamp, struct number before)
{
	clock->time = number_add(stamp, number_integer(clock->offset));
	return number_to_double(number_subtract(clock->time, before));
}

enum step clock_advance(struct clock *clock, struct number stamp)
{
	struct number before = clock->samples > 0 ? clock->time : stamp;
	bool has_date = number_compare(before, number_integer(DAY + clock->offset)) > 0;

	clock->gap = advance_to(clock, stamp, before);
	int64_t jump = find_jump(clock, clock->gap, has_date);
	if (jump != 0) {
		clock->offset += jump;
		clock->gap = advance_to(clock, stamp, before);
	}
	if (clock->gap < 0)
		return STEP_BACK;
	if (clock->samples++ > 1 &&
	    clock->gap > fmax(least_long_gap, long_ratio * clock->usual_gap))
		return STEP_LONG;
	clock->usual_gap += (clock->gap - clock->usual_gap) / (clock->samples > 2 ? 4 : 1);
	return jump != 0 && jump != DAY ? STEP_CLOCK_CHANGE : STEP_USUAL;
}

static bool read_count(struct text text, const char *unit, struct number *stamp)
{
	const struct unit *second = unit_of(text_of("s")), *given = unit_of(text_of(unit));
	const int128 year_2096 = 4000000000;

	if (!parse_number(text, '.', stamp) || stamp->kind != NUMBER_FINITE ||
	    !unit_fits(given, second))
		return false;
	*stamp = unit_convert(*stamp, given, second);
	return number_sign(*stamp) >= 0 && number_compare(*stamp, number_integer(year_2096)) < 0;
}

enum stamp_form clock_form_of(struct text time)
{
	const char *colon = text_find_byte(time, ':');

	if (!colon)
		return STAMP_NUMBER;
	return colon - time.data > 2 ? STAMP_DATE_AND_TIME : STAMP_TIME_OF_DAY;
}

bool clock_read_stamp(struct text date, struct text time, const char *unit, struct number *stamp)
{
	struct number day = number_integer(0);

	if (clock_form_of(time) == STAMP_NUMBER)
		return read_count(time, unit, stamp);
	if (clock_form_of(time) == STAMP_DATE_AND_TIME)
		return date_read(time, DATE_PLAIN, stamp);
	if (!duration_parse(time, stamp) || (date.size > 0 && !date_read(date, DATE_PLAIN, &day)))
		return false;
	*stamp = number_add(day, *stamp);
	return true;
}
