#include <errno.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/data.h"
#include "common/timeline/tracks.h"
#include "filters/show/tsv2trace/spans.h"

static struct timeline_options settings;
static struct trace_options trace;

/* With any of these, the command line is one for gem5-trace. */
static const char *for_gem5;
static bool wants_patterns;
static const struct option_spec gem5_options[] = {
	{0, "config", "STAT.ini", "as in gem5-trace, which then does the work",
         .string = &for_gem5},
	{0, "system", "FILE", "the same", .string = &for_gem5},
	{0, "tasks", "TSV", "the same", .string = &for_gem5},
	{0, "frames", "DIR", "the same", .string = &for_gem5},
	{0, "num-events", "N", "the same", .string = &for_gem5},
	{0, "suggest-from", "TSV", "the same", .string = &for_gem5},
	{0, "patterns", NULL, "the same", .flag = &wants_patterns},
	{0}};

static _Noreturn void hand_over(char **argv)
{
	char *path = data_command_path("gem5-trace");

	execv(path, argv);
	die("cannot run %s: %s", path, strerror(errno));
}

static void draw_samples(struct table *table, struct events *events)
{
	static struct timeline timeline;

	timeline_read(&timeline, &settings, table);
	counters_pick_all(&timeline.counters, &timeline.samples);
	timeline_survey(&timeline, &settings);
	events_begin(events, trace.path, tracks_earliest(&timeline, trace.as_intervals));
	tracks_write(&timeline, events, trace.as_intervals);
	timeline_free(&timeline);
}

static void draw_spans(struct table *table, struct events *events)
{
	struct spans spans = {0};

	if (settings.delta || trace.as_intervals)
		die_usage("a table of spans takes no option that is about counters");
	spans_read(&spans, table, &settings.groups);
	events_begin(events, trace.path, spans.earliest);
	spans_write(&spans, events);
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... [FILE]...",
		.summary = "Write a table of counters or of spans of time as a trace "
			   "for Perfetto or Chromium.",
		.example = "perfstat2tsv perf/intervals.csv | tsv2trace > run.json"};
	struct events events;
	struct table table;

	events_add_options(&command, &trace);
	timeline_add_options(&command, &settings);
	options_add(&command, gem5_options);
	struct strings files = options_parse(&command, argc, argv);
	if (for_gem5 || wants_patterns)
		hand_over(argv);
	timeline_open_table(&table, &settings, files);
	(spans_fit(&table) ? draw_spans : draw_samples)(&table, &events);
	events_end(&events);
	return EXIT_SUCCESS;
}
