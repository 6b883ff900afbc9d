#include "filters/counters/rapl2tsv/sampler.h"

#include "common/base/report.h"
#include "common/table/row.h"

const char *const sampler_columns[] = {"run",    "time",  "place", "running", "variance",
                                       "metric", "value", "unit",  NULL};

static const char *const complaints[] = {
	[VERDICT_IMPLAUSIBLE] = "dropped, and was taken to have wrapped, but the power would be an "
				"implausible 1 kW or more; it may have been reset",
	[VERDICT_UNREAD] = "cannot be read",
	[VERDICT_RESTARTED] = "was restarted",
	[VERDICT_DROPPED] = "dropped, and has no range to wrap at",
	[VERDICT_PAST_RANGE] = "dropped from a reading above its max_energy_range_uj",
	[VERDICT_TOO_LONG] = "went unread for longer than its range takes at 1 kW, which could "
			     "hide a wrap (a shorter --interval avoids that)",
};

static void complain(struct meter *meter, enum verdict verdict, int error, uint64_t time)
{
	if (verdict == VERDICT_SOUND || meter->warned & 1U << verdict)
		return;
	meter->warned |= 1U << verdict;
	warn("%s/%s: at %.3f s the meter %s%s%s%s", meter->folder, meter->name, (double)time / 1e9,
	     complaints[verdict], error ? ": " : "", error ? strerror(error) : "",
	     verdict >= VERDICT_UNREAD ? "; such intervals are unknown, and left empty" : "");
}

/* A die is named only where a socket has several meters of one kind. */
static void forget_lone_die(struct meter *meter, const struct meters *meters)
{
	for (const struct meter *other = meters->items; other < meters->items + meters->count;
	     other++)
		if (other->place.socket == meter->place.socket && other->place.die != NOWHERE &&
		    other->place.die != meter->place.die)
			return;
	meter->place.die = NOWHERE;
}

void sampler_start(struct sampler *sampler, uint64_t now)
{
	sampler->start = sampler->last = now;
	for (size_t i = 0; i < sampler->meters.count; i++) {
		struct meter *meter = &sampler->meters.items[i];

		forget_lone_die(meter, &sampler->meters);
		meter->last = meter_read(meter);
		if (meter->last.error)
			complain(meter, VERDICT_UNREAD, meter->last.error, 0);
	}
}

static void write_place(struct buffer *row, struct place place)
{
	if (place.socket != NOWHERE)
		buffer_printf(row, "S%d", place.socket);
	if (place.die != NOWHERE)
		buffer_printf(row, "-D%d", place.die);
	buffer_add_byte(row, '\t');
}

static void write_row(struct buffer *row, uint64_t time, const struct meter *meter,
                      struct interval interval)
{
	row_unsigned(row, 1);
	row_number(row, number_finite(time, -9));
	write_place(row, meter->place);
	row_empty(row);
	row_empty(row);
	row_string(row, meter->metric);
	if (interval.verdict < VERDICT_UNREAD)
		row_number(row, number_finite(interval.microjoules, -6));
	else
		row_empty(row);
	row_string(row, "Joules");
	row_end(row);
}

void sampler_sample(struct sampler *sampler, uint64_t now, struct buffer *rows)
{
	for (size_t i = 0; i < sampler->meters.count; i++) {
		struct meter *meter = &sampler->meters.items[i];
		struct reading reading = meter_read(meter);
		struct interval interval =
			meter_interval(meter->range, meter->last, reading, now - sampler->last);

		complain(meter, interval.verdict, reading.error, now - sampler->start);
		buffer_add(rows, buffer_text(&sampler->labels));
		write_row(rows, now - sampler->start, meter, interval);
		sampler->saw_energy |= interval.microjoules > 0;
		sampler->saw_zero |= interval.verdict == VERDICT_SOUND && interval.microjoules == 0;
		meter->last = reading;
	}
	sampler->last = now;
}

void sampler_finish(struct sampler *sampler)
{
	if (sampler->saw_zero && !sampler->saw_energy)
		warn("no meter moved: the run was too short for them, or they are a virtual "
		     "machine's and count nothing");
	meters_free(&sampler->meters);
	buffer_free(&sampler->labels);
}
