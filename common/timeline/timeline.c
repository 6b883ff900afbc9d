#include "common/timeline/timeline.h"

#include "common/base/report.h"
#include "common/table/names.h"
#include "common/timeline/moments.h"
#include "common/timeline/survey.h"

enum { NANOSECONDS = 1000000000 };

void timeline_add_options(struct command *command, struct timeline_options *options)
{
	const struct option_spec table[] = {
		{0, "tick-rate", "N", "ticks in a second, in place of the simFreq row",
	         .string = &options->tick_rate},
		{0, "delta", NULL, "take differences of cumulative counts",
	         .flag = &options->delta},
		{'g', "group", "COL,...", "the columns that tell one metric's series apart",
	         .list = &options->groups},
		{0, "verbose", NULL, "say what became of each counter", .flag = &options->verbose},
		{0}};

	options_add(command, table);
	table_add_options(command, &options->reading);
}

static uint64_t read_tick_rate(const char *argument)
{
	struct number number;
	uint64_t rate = 0;

	if (argument && (!parse_number(text_of(argument), '.', &number) ||
	                 !number_to_unsigned(number, 0, &rate) || rate == 0 ||
	                 number_compare(number, number_integer(rate)) != 0))
		die_usage("--tick-rate needs a whole number above 0, such as 1e12, not %s",
		          quote(text_of(argument)).string);
	return rate;
}

void timeline_open_table(struct table *table, struct timeline_options *options,
                         struct strings files)
{
	read_tick_rate(options->tick_rate); /* wrong usage comes ahead of bad input */
	table_want(&options->reading, "metric");
	table_want(&options->reading, "value");
	table_open(table, &options->reading, files);
}

void timeline_read(struct timeline *timeline, const struct timeline_options *options,
                   struct table *table)
{
	struct samples *samples = &timeline->samples;

	samples->group = names_split("--group", &options->groups);
	do
		samples_read(samples, table);
	while (table_next_file(table));
	table_close(table);
	if (samples->count == 0)
		die("the table has no rows, so there is nothing to draw");
	if (samples->rows == 0)
		die(samples->in_ticks ? "no row has a tick: the dumps lack finalTick"
		                      : "no row has a time: a timeline needs samples at intervals");
	if (samples->timeless_rows > 0)
		warn("left out %llu row%s with no %s", (unsigned long long)samples->timeless_rows,
		     samples->timeless_rows == 1 ? "" : "s", samples->in_ticks ? "tick" : "time");
	samples_sort(samples);
	timeline->tick_rate =
		options->tick_rate ? read_tick_rate(options->tick_rate) : samples->tick_rate;
	timeline->last_sample = UINT64_MAX;
}

static void describe_series(const struct timeline *timeline)
{
	for (size_t i = 0; i < timeline->counters.series_count; i++) {
		const struct series *series = &timeline->counters.series[i];
		const struct counter *counter = &timeline->counters.items[series->counter];

		report("counter %u, %s%s%s, CPU %u: %s%s", series->counter + 1, counter->name,
		       *counter->labels ? " " : "", counter->labels, series->cpu,
		       series->metric == NO_METRIC ? "no stat"
		                                   : timeline->samples.metrics[series->metric].name,
		       counter->differenced ? ", differenced" : "");
	}
}

uint64_t timeline_survey(struct timeline *timeline, const struct timeline_options *options)
{
	uint64_t later =
		survey_counters(&timeline->counters, &timeline->samples, timeline->last_sample,
	                        options->delta, options->fills_ratios);

	if (options->verbose)
		describe_series(timeline);
	return later;
}

static int64_t to_nanoseconds(uint64_t time, uint64_t rate)
{
	if (rate == 0)
		die("the tick rate is not known: keep the simFreq row, or give --tick-rate");
	uint128 nanoseconds = (uint128)time * NANOSECONDS / rate;
	if (nanoseconds > INT64_MAX)
		die("a time is past the limit of 2^63 nanoseconds");
	return (int64_t)nanoseconds;
}

int64_t timeline_nanoseconds(const struct timeline *timeline, uint64_t tick)
{
	return to_nanoseconds(tick, timeline->tick_rate);
}

int64_t timeline_sample_nanoseconds(const struct timeline *timeline, uint64_t time)
{
	return to_nanoseconds(time, timeline->samples.in_ticks ? timeline->tick_rate : NANOSECONDS);
}

static struct point point_of(const struct timeline *timeline, int64_t time,
                             const struct reading *reading)
{
	struct point point = {time, timeline_sample_nanoseconds(timeline, reading->start),
	                      reading->series, &timeline->counters.items[reading->series->counter],
	                      reading->value};

	if (reading->absent && !point.counter->fills_gaps)
		point.value.kind = NUMBER_MISSING;
	if (point.counter->differenced && reading->continues && number_present(point.value)) {
		point.value = number_subtract(point.value, reading->before);
		if (!number_present(point.value)) /* a gap before it: nothing to subtract */
			point.value.kind = NUMBER_NAN;
	}
	return point;
}

void timeline_replay(struct timeline *timeline, const char *format,
                     bool (*write)(void *context, const struct point *point), void *context)
{
	struct moments moments = moments_open(&timeline->samples, &timeline->counters);
	struct dictionary refused = {0};
	unsigned long long count = 0;

	while (moments_next(&moments) && moments.time <= timeline->last_sample) {
		int64_t time = timeline_sample_nanoseconds(timeline, moments.time);

		for (size_t i = 0; i < moments.count; i++) {
			struct point point = point_of(timeline, time, &moments.readings[i]);

			if (point.value.kind != NUMBER_MISSING && !write(context, &point)) {
				counter_list(&refused, point.counter);
				count++;
			}
		}
	}
	if (count > 0)
		warn("left out %llu value%s that %s cannot hold (nan, inf or too large), of: %s",
		     count, count == 1 ? "" : "s", format, names_list(&refused).string);
	dictionary_free(&refused);
	moments_close(&moments);
}

void timeline_free(struct timeline *timeline)
{
	counters_free(&timeline->counters);
	samples_free(&timeline->samples);
}
