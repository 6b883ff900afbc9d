#include "common/timeline/timeline.h"

#include <limits.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/nearest.h"
#include "common/timeline/moments.h"
#include "common/timeline/survey.h"

enum { NANOSECONDS = 1000000000 };

static const char *const role_phrases[] = {[ROLE_CPU] = " of a CPU",
                                           [ROLE_SWITCH_CPU] = " of a switch CPU",
                                           [ROLE_L2] = " of an L2 cache",
                                           [ROLE_OTHER] = ""};

void timeline_add_options(struct command *command, struct timeline_options *options)
{
	const struct option_spec table[] = {
		{0, "config", "STAT.ini", "the stats to draw, in charts; else every metric",
	         .string = &options->config},
		{0, "system", "FILE", "gem5's config.ini, for its CPUs and L2 caches",
	         .string = &options->system},
		{0, "tasks", "TSV", "context switches, from gem5tasks2tsv",
	         .string = &options->tasks},
		{0, "frames", "DIR", "gem5's pictures of the screen", .string = &options->frames},
		{0, "num-events", "N", "end after N context switches",
	         .integer = &options->most_switches, .most = LONG_MAX},
		{0, "tick-rate", "N", "ticks in a second, in place of the simFreq row",
	         .string = &options->tick_rate},
		{0, "delta", NULL, "take differences of cumulative counts",
	         .flag = &options->delta},
		{'g', "group", "COL,...", "the columns that tell one metric's series apart",
	         .list = &options->groups},
		{0, "patterns", NULL, "only print the -m patterns that keep what --config needs",
	         .flag = &options->patterns},
		{0, "names", "TSV", "suggest names from this table, when -m has thinned the input",
	         .string = &options->names},
		{0, "verbose", NULL, "say what became of each counter", .flag = &options->verbose},
		{0}};

	options_add(command, table);
	table_add_options(command, &options->reading);
}

/* Reading each input. */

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

static void read_configs(struct timeline *timeline, const struct timeline_options *options)
{
	struct input input;

	if (options->config) {
		input_open(&input, options->config);
		stat_config_read(&timeline->config, &input);
		input_finish(&input);
	}
	if (options->system) {
		input_open(&input, options->system);
		gem5_system_read(&timeline->system, &input);
		input_finish(&input);
	}
}

/* Each takes the globals too, so that a spelling which the run does not use draws no warning. */
static _Noreturn void print_patterns(const struct stat_config *config)
{
	struct output output = output_standard();

	if (config->count == 0)
		die_usage("--patterns needs --config");
	for (size_t i = 0; i < config->count; i++) {
		buffer_printf(&output.buffer, SAMPLES_GLOBALS "|%s\n",
		              config->entries[i].whole.expression);
		if (config->entries[i].stat)
			buffer_printf(&output.buffer, SAMPLES_GLOBALS "|%s\n",
			              config->entries[i].tail.expression);
	}
	output_close(&output);
	exit(EXIT_SUCCESS);
}

static void read_switches(struct timeline *timeline, const struct timeline_options *options)
{
	struct switches *switches = &timeline->switches;
	struct table_options reading = {.skip = -1};
	const char *path = options->tasks;
	struct table table;

	*switches = (struct switches){(size_t)options->most_switches, timeline->system.cpus};
	switches_want_columns(&reading);
	table_open(&table, &reading, (struct strings){&path, 1});
	switches_read(switches, &table);
	table_close(&table);
	free(reading.wanted.items);
	if (switches->count == 0)
		warn("%s has no context switch, so there are only counters", path);
	if (switches->cut_off)
		warn("cut off after %zu context switches; --num-events sets how many",
		     switches->count);
	if (dictionary_find(&switches->names, text_of("FailureIn_curTaskName")) !=
	    DICTIONARY_ABSENT)
		warn("a task is named FailureIn_curTaskName: gem5 could not read the names, which "
		     "takes a kernel built with its m5struct patch");
}

static void read_samples(struct samples *samples, struct table *table)
{
	do
		samples_read(samples, table);
	while (table_next_file(table));
	table_close(table);
	if (samples->keys.count == 0)
		die("the table has no rows, so there is nothing to draw");
	if (samples->rows == 0)
		die(samples->in_ticks ? "no row has a tick: the dumps lack finalTick"
		                      : "no row has a time: a timeline needs samples at intervals");
	if (samples->timeless_rows > 0)
		warn("left out %llu row%s with no %s", (unsigned long long)samples->timeless_rows,
		     samples->timeless_rows == 1 ? "" : "s", samples->in_ticks ? "tick" : "time");
	samples_sort(samples);
}

/* Picking the counters. */

static void gather_names(const struct samples *samples, const char *path, struct dictionary *names)
{
	struct table_options reading = {.skip = -1};
	struct table table;

	for (size_t i = 0; i < samples->keys.count; i++)
		dictionary_add(names, text_of(samples->metrics[i].name));
	if (!path)
		return;
	table_open(&table, &reading, (struct strings){&path, 1});
	for (size_t metric = table_column(&table, "metric"); table_next(&table);)
		dictionary_add_next(names, table_key(&table, metric));
	table_close(&table);
}

static void pick_counters(struct timeline *timeline, const char *names_path)
{
	const struct stat_config *config = &timeline->config;
	struct dictionary names = {0};
	size_t missed = 0;

	if (timeline->samples.sources.count > 1)
		die("--config needs one run, but the rows differ in %s; pick one with -w",
		    names_list(&timeline->samples.source_columns).string);
	bool *found = counters_pick(&timeline->counters, &timeline->samples, &timeline->system);
	for (size_t i = 0; i < config->count; i++) {
		const struct stat_entry *entry = &config->entries[i];

		if (found[i])
			continue;
		if (missed++ == 0)
			gather_names(&timeline->samples, names_path, &names);
		struct listed nearest =
			nearest_names(&names, text_of(entry->stat ? entry->stat : entry->name));
		warn("%s:%zu: no stat matches %s%s%s%s", config->name, entry->line,
		     quote(text_of(entry->name)).string, role_phrases[entry->role],
		     nearest.string[0] ? "; nearest: " : "", nearest.string);
	}
	if (missed == config->count)
		die("%s: no entry matches a stat of this run", config->name);
	dictionary_free(&names);
	free(found);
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
	report("%zu counters, %u CPUs, %zu context switches, %zu frames", timeline->counters.count,
	       timeline->counters.cpus, timeline->switches.count, timeline->screens.count);
}

/* Time. */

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

static int64_t sample_nanoseconds(const struct timeline *timeline, uint64_t time)
{
	return to_nanoseconds(time, timeline->samples.in_ticks ? timeline->tick_rate : NANOSECONDS);
}

/* Returns how many screens it left out. */
static size_t end_at(struct timeline *timeline, uint64_t tick)
{
	struct screens *screens = &timeline->screens;
	size_t kept = 0, listed = screens->count;

	timeline->last_sample =
		timeline->samples.in_ticks ? tick : (uint64_t)timeline_nanoseconds(timeline, tick);
	while (kept < listed && screens->items[kept].tick <= tick)
		kept++;
	while (screens->count > kept)
		free(screens->items[--screens->count].path);
	return listed - kept;
}

static void warn_of_late(unsigned long long count, const char *what)
{
	if (count > 0)
		warn("left out %llu %s%s after the last context switch", count, what,
		     count == 1 ? "" : "s");
}

static void reach(struct timeline *timeline, int64_t time)
{
	if (time > timeline->end)
		timeline->end = time;
}

static void find_end(struct timeline *timeline)
{
	uint64_t latest = timeline->samples.latest, last = timeline->last_sample;

	reach(timeline, sample_nanoseconds(timeline, latest < last ? latest : last));
	for (size_t i = 0; i < timeline->switches.count; i++)
		reach(timeline, timeline_nanoseconds(timeline, timeline->switches.items[i].tick));
	for (size_t i = 0; i < timeline->screens.count; i++)
		reach(timeline, timeline_nanoseconds(timeline, timeline->screens.items[i].tick));
}

static void read_inputs(struct timeline *timeline, struct timeline_options *options,
                        struct table *table)
{
	timeline->tick_rate = read_tick_rate(options->tick_rate);
	timeline->samples =
		(struct samples){&timeline->config, names_split("--group", &options->groups)};
	read_configs(timeline, options);
	if (options->tasks)
		read_switches(timeline, options);
	if (options->frames && (timeline->screens = screens_list(options->frames)).count == 0)
		warn("%s has no frame named like fb.000000.TICK.bmp.gz", options->frames);
	read_samples(&timeline->samples, table);
	if (timeline->tick_rate == 0)
		timeline->tick_rate = timeline->samples.tick_rate;
}

void timeline_open_table(struct table *table, struct timeline_options *options,
                         struct strings files)
{
	static struct timeline configured;

	read_tick_rate(options->tick_rate); /* wrong usage comes ahead of bad input */
	if (options->patterns) {
		read_configs(&configured, options);
		print_patterns(&configured.config);
	}
	table_want(&options->reading, "metric");
	table_want(&options->reading, "value");
	table_open(table, &options->reading, files);
}

void timeline_load(struct timeline *timeline, struct timeline_options *options,
                   struct strings files)
{
	struct table table;

	timeline_open_table(&table, options, files);
	timeline_load_table(timeline, options, &table);
}

void timeline_load_table(struct timeline *timeline, struct timeline_options *options,
                         struct table *table)
{
	const struct switches *switches = &timeline->switches;
	struct counters *counters = &timeline->counters;
	size_t late_screens = 0;

	*timeline = (struct timeline){.last_sample = UINT64_MAX};
	read_inputs(timeline, options, table);
	if (switches->count > 0 && (options->ends_with_tasks || switches->cut_off))
		late_screens = end_at(timeline, switches->items[switches->count - 1].tick);
	find_end(timeline);

	counters->cpus = timeline->system.cpus > 0 ? timeline->system.cpus : switches->cpus;
	counters->cpus += counters->cpus == 0;
	if (options->config)
		pick_counters(timeline, options->names);
	else
		counters_pick_all(counters, &timeline->samples);
	uint64_t late_dumps = survey_counters(counters, &timeline->samples, timeline->last_sample,
	                                      options->delta);
	if (!switches->cut_off) { /* which has had its warning */
		warn_of_late(late_dumps, "dump");
		warn_of_late(late_screens, "frame");
	}
	if (options->verbose)
		describe_series(timeline);
}

static struct point point_of(const struct timeline *timeline, int64_t time,
                             const struct reading *reading)
{
	struct point point = {time, sample_nanoseconds(timeline, reading->start), reading->series,
	                      &timeline->counters.items[reading->series->counter], reading->value};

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
		int64_t time = sample_nanoseconds(timeline, moments.time);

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
	switches_free(&timeline->switches);
	screens_free(&timeline->screens);
	samples_free(&timeline->samples);
	gem5_system_free(&timeline->system);
	stat_config_free(&timeline->config);
}
