#include "filters/counters/tsvenergy/reading.h"

#include "common/base/report.h"

/* In nanoseconds: the year 2096, which leaves room in 64 bits to add a gap to a time. */
#define LATEST_TIME UINT64_C(4000000000000000000)

bool reading_is_joules(struct text unit)
{
	return text_is(unit, "Joules") || text_is(unit, "J") ||
	       text_equal_folded(unit, text_of("joules"));
}

bool reading_is_watts(struct text unit)
{
	return text_is(unit, "W") || text_equal_folded(unit, text_of("watts"));
}

/* perf prints joules with two decimals and a count with none, but in JSON both with six. */
static bool is_whole(struct number value)
{
	return value.exponent >= 0 ||
	       (value.exponent == -6 && value.digits != 0 && value.digits % 1000000 == 0);
}

static void check_value(struct table *table, const struct columns *columns, bool is_power,
                        struct number value)
{
	struct text metric = table_key(table, columns->metric);
	struct text printed = table_key(table, columns->value);
	struct text unit = columns_cell(table, columns->unit);

	if (value.kind != NUMBER_FINITE || number_sign(value) < 0)
		table_die(table, "%s is %s, which no meter can read", quote(metric).string,
		          quote(printed).string);
	if (unit.size > 0 && !(is_power ? reading_is_watts(unit) : reading_is_joules(unit)))
		table_die(table, "%s has the unit %s, not %s", quote(metric).string,
		          quote(unit).string, is_power ? "watts" : "Joules");
	if (unit.size == 0 && !is_power && is_whole(value))
		table_die(table,
		          "%s is %s, a whole number with no unit, which may be perf's raw count of "
		          "2^-32 J; scale it if so, and give it the unit Joules",
		          quote(metric).string, quote(printed).string);
}

struct reading reading_of_row(struct table *table, const struct columns *columns, bool is_power)
{
	struct reading reading = {.value = table_number(table, columns->value)};
	uint64_t time = 0;

	if (number_present(reading.value))
		check_value(table, columns, is_power, reading.value);
	if (columns->time != TABLE_ABSENT)
		reading.seconds = table_number(table, columns->time);
	if (number_present(reading.seconds) &&
	    (!number_to_unsigned(reading.seconds, 9, &time) || time > LATEST_TIME))
		table_die(table, "the time %s is not from 0 to 4e9 seconds",
		          quote(table_key(table, columns->time)).string);
	reading.time = (int64_t)time;
	return reading;
}
