#include <stdlib.h>

#include "common/base/report.h"
#include "common/io/staging.h"
#include "filters/show/tsv2trace/lanes.h"
#include "filters/show/tsv2trace/spans.h"
#include "common/timeline/tracks.h"

static struct timeline_options settings;
static const char *path;
static bool as_intervals;

static const struct option_spec options[] = {
	{'o', "output", "FILE", "write this file, whole or not at all", .string = &path},
	{0, "intervals", NULL, "draw each value over the interval that ends at its time",
         .flag = &as_intervals},
	{0}};

static void begin(struct events *events)
{
	events_begin(events, path ? output_create(staging_file(path), path) : output_standard());
}

static void draw_samples(struct table *table, struct events *events)
{
	static struct timeline timeline;

	timeline_load_table(&timeline, &settings, table);
	begin(events);
	lanes_write(&timeline, events);
	tracks_write(&timeline, events, as_intervals);
	timeline_free(&timeline);
}

static void draw_spans(struct table *table, struct events *events)
{
	struct spans spans = {0};

	if (settings.config || settings.system || settings.tasks || settings.frames ||
	    settings.delta || as_intervals)
		die_usage("a table with start and end takes no option that is about counters or "
		          "tasks");
	spans_read(&spans, table, &settings.groups);
	begin(events);
	spans_write(&spans, events);
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... [FILE]...",
		.summary = "Write a table of counters or of spans of time as a trace "
			   "for Perfetto or Chromium.",
		.example = "gem5stats2tsv gem5/stats.txt | "
			   "tsv2trace --config gem5/stat_config.ini > run.json"};
	struct events events;
	struct table table;

	options_add(&command, options);
	timeline_add_options(&command, &settings);
	struct strings files = options_parse(&command, argc, argv);
	timeline_open_table(&table, &settings, files);
	(spans_fit(&table) ? draw_spans : draw_samples)(&table, &events);
	events_end(&events);
	staging_commit();
	return EXIT_SUCCESS;
}
