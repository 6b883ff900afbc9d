#include <stdlib.h>

#include "common/timeline/tracks.h"
#include "filters/gem5/gem5-trace/lanes.h"

static struct run_options settings;
static struct trace_options trace;
static struct run_timeline run;

int main(int argc, char **argv)
{
	struct command command = {.usage = "[OPTION]... [FILE]...",
	                          .summary =
	                                  "Write a gem5 run's stats, tasks and frames as a trace "
	                                  "for Perfetto or Chromium.",
	                          .example = "gem5stats2tsv gem5/stats.txt | "
	                                     "gem5-trace --config gem5/stat_config.ini > run.json"};
	struct events events;

	events_add_options(&command, &trace);
	run_add_options(&command, &settings);
	run_timeline_load(&run, &settings, options_parse(&command, argc, argv));
	events_begin(&events, trace.path,
	             lanes_earliest(&run, tracks_earliest(&run.timeline, trace.as_intervals)));
	lanes_write(&run, &events);
	tracks_write(&run.timeline, &events, trace.as_intervals);
	events_end(&events);
	run_timeline_free(&run);
	return EXIT_SUCCESS;
}
