#include "filters/gem5/run_timeline.h"

#include <limits.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/nearest.h"

/* What a timeline needs of the globals, as an extractor's -m. Every dump has finalTick. */
#define GLOBALS "^(sim_ticks|simTicks|sim_freq|simFreq|final_tick|finalTick)$"

static const char *const role_phrases[] = {[ROLE_CPU] = " of a CPU",
                                           [ROLE_SWITCH_CPU] = " of a switch CPU",
                                           [ROLE_L2] = " of an L2 cache",
                                           [ROLE_OTHER] = ""};

void run_add_options(struct command *command, struct run_options *options)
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
		{0, "patterns", NULL, "only print the -m patterns that keep what --config needs",
	         .flag = &options->patterns},
		{0, "suggest-from", "TSV",
	         "suggest names from this table, when -m has thinned the input",
	         .string = &options->names},
		{0}};

	options_add(command, table);
	timeline_add_options(command, &options->timeline);
}

/* Reading each input. */

static void read_configs(struct run_timeline *run, const struct run_options *options)
{
	struct input input;

	if (options->config) {
		input_open(&input, options->config);
		stat_config_read(&run->config, &input);
		input_finish(&input);
	}
	if (options->system) {
		input_open(&input, options->system);
		gem5_system_read(&run->system, &input);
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
		buffer_printf(&output.buffer, GLOBALS "|%s\n", config->entries[i].whole.expression);
		if (config->entries[i].stat)
			buffer_printf(&output.buffer, GLOBALS "|%s\n",
			              config->entries[i].tail.expression);
	}
	output_close(&output);
	exit(EXIT_SUCCESS);
}

static void read_switches(struct run_timeline *run, const struct run_options *options)
{
	struct switches *switches = &run->switches;
	struct table_options reading = {.skip = -1};
	const char *path = options->tasks;
	struct table table;

	*switches = (struct switches){(size_t)options->most_switches, run->system.cpus};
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

/* Picking the counters. */

static void gather_names(const struct samples *samples, const char *path, struct dictionary *names)
{
	struct table_options reading = {.skip = -1};
	struct table table;

	for (size_t i = 0; i < samples->count; i++)
		dictionary_add(names, text_of(samples->metrics[i].name));
	if (!path)
		return;
	table_open(&table, &reading, (struct strings){&path, 1});
	for (size_t metric = table_column(&table, "metric"); table_next(&table);)
		dictionary_add_next(names, table_key(&table, metric));
	table_close(&table);
}

static void pick_counters(struct run_timeline *run, const char *names_path)
{
	const struct stat_config *config = &run->config;
	struct dictionary names = {0};
	size_t missed = 0;

	if (run->timeline.samples.sources.count > 1)
		die("--config needs one run, but the rows differ in %s; pick one with -w",
		    names_list(&run->timeline.samples.source_columns).string);
	bool *found =
		charts_pick(&run->timeline.counters, &run->timeline.samples, config, &run->system);
	for (size_t i = 0; i < config->count; i++) {
		const struct stat_entry *entry = &config->entries[i];

		if (found[i])
			continue;
		if (missed++ == 0)
			gather_names(&run->timeline.samples, names_path, &names);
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

/* Time. */

/* Returns how many screens it left out. */
static size_t end_at(struct run_timeline *run, uint64_t tick)
{
	struct screens *screens = &run->screens;
	size_t kept = 0, listed = screens->count;

	run->timeline.last_sample = run->timeline.samples.in_ticks
	                                    ? tick
	                                    : (uint64_t)timeline_nanoseconds(&run->timeline, tick);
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

static void reach(struct run_timeline *run, int64_t time)
{
	if (time > run->end)
		run->end = time;
}

static void find_end(struct run_timeline *run)
{
	uint64_t latest = run->timeline.samples.latest, last = run->timeline.last_sample;

	reach(run, timeline_sample_nanoseconds(&run->timeline, latest < last ? latest : last));
	for (size_t i = 0; i < run->switches.count; i++)
		reach(run, timeline_nanoseconds(&run->timeline, run->switches.items[i].tick));
	for (size_t i = 0; i < run->screens.count; i++)
		reach(run, timeline_nanoseconds(&run->timeline, run->screens.items[i].tick));
}

static bool is_configured(const void *config, struct text metric)
{
	return stat_config_wants(config, metric);
}

/* --names FILE is another spelling of --suggest-from. A timeline's columns are never just one. */
static void settle_names(struct run_options *options)
{
	struct strings *names = &options->timeline.reading.names;

	if (names->count == 1 &&
	    (!strchr(names->items[0], ',') || access(names->items[0], F_OK) == 0))
		options->names = names->items[--names->count];
}

static void read_inputs(struct run_timeline *run, struct run_options *options, struct strings files)
{
	struct table table;

	settle_names(options);
	if (!options->patterns)
		timeline_open_table(&table, &options->timeline, files);
	read_configs(run, options);
	if (options->patterns)
		print_patterns(&run->config);
	if (options->tasks)
		read_switches(run, options);
	if (options->frames && (run->screens = screens_list(options->frames)).count == 0)
		warn("%s has no frame named like fb.000000.TICK.bmp.gz", options->frames);
	run->timeline.samples =
		(struct samples){options->config ? is_configured : NULL, &run->config};
	timeline_read(&run->timeline, &options->timeline, &table);
}

void run_timeline_load(struct run_timeline *run, struct run_options *options, struct strings files)
{
	const struct switches *switches = &run->switches;
	struct counters *counters = &run->timeline.counters;
	size_t late_screens = 0;

	*run = (struct run_timeline){0};
	read_inputs(run, options, files);
	if (switches->count > 0 && (options->ends_with_tasks || switches->cut_off))
		late_screens = end_at(run, switches->items[switches->count - 1].tick);
	find_end(run);

	counters->cpus = run->system.cpus > 0 ? run->system.cpus : switches->cpus;
	counters->cpus += counters->cpus == 0;
	if (options->config)
		pick_counters(run, options->names);
	else
		counters_pick_all(counters, &run->timeline.samples);
	uint64_t late_dumps = timeline_survey(&run->timeline, &options->timeline);
	if (!switches->cut_off) { /* which has had its warning */
		warn_of_late(late_dumps, "dump");
		warn_of_late(late_screens, "frame");
	}
	if (options->timeline.verbose)
		report("%zu counters, %u CPUs, %zu context switches, %zu frames", counters->count,
		       counters->cpus, switches->count, run->screens.count);
}

void run_timeline_free(struct run_timeline *run)
{
	timeline_free(&run->timeline);
	switches_free(&run->switches);
	screens_free(&run->screens);
	gem5_system_free(&run->system);
	stat_config_free(&run->config);
}
