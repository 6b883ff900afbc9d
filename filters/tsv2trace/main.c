#include <stdlib.h>

#include "common/io/staging.h"
#include "filters/tsv2trace/lanes.h"
#include "filters/tsv2trace/tracks.h"

static struct timeline_options settings;
static struct timeline timeline;
static const char *path;
static bool as_intervals;

static const struct option_spec options[] = {
	{'o', "output", "FILE", "write this file, whole or not at all", .string = &path},
	{0, "intervals", NULL, "draw each value over the interval that ends at its time",
         .flag = &as_intervals},
	{0}};

int main(int argc, char **argv)
{
	struct command command = {.usage = "[OPTION]... [FILE]...",
	                          .summary = "Write a long table with ticks or times as a trace "
	                                     "for Perfetto or Chromium.",
	                          .example = "gem5stats2tsv gem5/stats.txt | "
	                                     "tsv2trace --config gem5/stat_config.ini > run.json"};
	struct events events;

	options_add(&command, options);
	timeline_add_options(&command, &settings);
	struct strings files = options_parse(&command, argc, argv);
	timeline_load(&timeline, &settings, files);

	events_begin(&events, path ? output_create(staging_file(path), path) : output_standard());
	lanes_write(&timeline, &events);
	tracks_write(&timeline, &events, as_intervals);
	events_end(&events);
	staging_commit();
	timeline_free(&timeline);
	return EXIT_SUCCESS;
}
