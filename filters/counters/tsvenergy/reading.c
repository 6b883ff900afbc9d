#include "filters/counters/tsvenergy/reading.h"

#include "common/base/report.h"

/* In nanoseconds: the year 2096, which leaves room in 64 bits to add a gap to a time. */
#define LATEST_TIME UINT64_C(4000000000000000000)
#define NO_TIME INT64_MIN

struct units units_make(void)
{
	return (struct units){unit_of(text_of("J")), unit_of(text_of("W")), unit_of(text_of("s")),
	                      unit_of(text_of("ns"))};
}

void units_free(struct units *units)
{
	unit_cache_free(&units->of_values);
	unit_cache_free(&units->of_times);
	buffer_free(&units->time_cell);
}

/* perf prints joules with two decimals and a count with none, but in JSON both with six. */
static bool is_whole(struct number value)
{
	return value.exponent >= 0 ||
	       (value.exponent == -6 && value.digits != 0 && value.digits % 1000000 == 0);
}

static struct number convert(struct table *table, const struct columns *columns,
                             struct number value, const struct unit *from, const struct unit *to)
{
	if (!unit_fits(from, to))
		table_die(table, "%s has the unit %s, which is not of the kind of %s",
		          quote(table_key(table, columns->metric)).string, quote(from->name).string,
		          to->name.data);
	return unit_agrees(from, to) ? value : unit_convert(value, from, to);
}

static void check_value(struct table *table, const struct columns *columns, struct number value,
                        bool may_be_count)
{
	if (value.kind != NUMBER_FINITE || number_sign(value) < 0)
		table_die(table, "%s is %s, which no meter can read",
		          quote(table_key(table, columns->metric)).string,
		          quote(table_key(table, columns->value)).string);
	if (may_be_count && is_whole(value))
		table_die(table,
		          "%s is %s, a whole number with no unit, which may be perf's raw count of "
		          "2^-32 J; scale it if so, and give it the unit Joules",
		          quote(table_key(table, columns->metric)).string,
		          quote(table_key(table, columns->value)).string);
}

static int64_t parse_time(struct table *table, const struct columns *columns, struct units *units)
{
	struct number seconds = table_number(table, columns->time);
	const struct unit *unit =
		unit_look_up(&units->of_times, columns_cell(table, columns->time_unit));
	bool is_negative = number_sign(seconds) < 0;
	uint64_t size;

	if (!number_present(seconds))
		return NO_TIME;
	if (unit)
		seconds = convert(table, columns, seconds, unit, units->second);
	if (is_negative)
		seconds = number_negate(seconds);
	if (!number_to_unsigned(seconds, 9, &size) || size > LATEST_TIME)
		table_die(table, "the time %s is past 4e9 seconds",
		          quote(table_key(table, columns->time)).string);
	return is_negative ? -(int64_t)size : (int64_t)size;
}

/* The meters of one sample have the same time, which is parsed once. */
bool reading_time(struct table *table, const struct columns *columns, struct units *units,
                  int64_t *time)
{
	struct text cell = columns_cell(table, columns->time);

	if (cell.size == 0)
		return false;
	if (columns->time_unit != TABLE_ABSENT ||
	    !text_equal(cell, buffer_text(&units->time_cell))) {
		units->time = parse_time(table, columns, units);
		buffer_set(&units->time_cell,
		           columns->time_unit == TABLE_ABSENT ? cell : text_of(""));
	}
	*time = units->time == NO_TIME ? 0 : units->time;
	return units->time != NO_TIME;
}

struct reading reading_of_row(struct table *table, const struct columns *columns,
                              struct units *units, bool is_power)
{
	/* A region's value may be its own share, but we add up the outermost regions. */
	size_t column = columns_cell(table, columns->inclusive).size > 0 ? columns->inclusive
	                                                                 : columns->value;
	struct reading reading = {.value = table_number(table, column)};

	if (number_present(reading.value)) {
		const struct unit *unit =
			unit_look_up(&units->of_values, columns_cell(table, columns->unit));

		check_value(table, columns, reading.value, !unit && !is_power);
		reading.value = convert(table, columns, reading.value, unit,
		                        is_power ? units->watt : units->joule);
	}
	reading.has_time = reading_time(table, columns, units, &reading.time);
	if (reading.time < 0 && !is_power)
		table_die(table, "the time %s is before the start of the run",
		          quote(table_key(table, columns->time)).string);
	return reading;
}

struct number reading_seconds(struct table *table, const struct columns *columns,
                              struct units *units, const struct unit *usual)
{
	const struct unit *unit =
		unit_look_up(&units->of_values, columns_cell(table, columns->unit));

	return convert(table, columns, table_number(table, columns->value), unit ? unit : usual,
	               units->second);
}
