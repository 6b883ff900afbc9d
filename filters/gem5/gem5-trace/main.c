#include <stdlib.h>

#include "common/timeline/tracks.h"
#include "filters/gem5/run_timeline.h"

static void add_integer(struct buffer *out, const char *before, int64_t value)
{
	buffer_add_string(out, before);
	json_number(out, number_integer(value));
}

static void write_slice(const struct run_timeline *run, struct events *events, size_t group,
                        const struct task_switch *event, int64_t end)
{
	struct text name = dictionary_key(&run->switches.names, event->name);
	struct buffer *out = events_next(events);
	int64_t start = timeline_nanoseconds(&run->timeline, event->tick);

	add_integer(out, "{\"ph\":\"X\",\"pid\":", (int64_t)group);
	add_integer(out, ",\"tid\":", event->cpu + 1);
	buffer_add_string(out, ",\"ts\":");
	events_time(events, start);
	buffer_add_string(out, ",\"dur\":");
	json_duration(out, end - start);
	buffer_add_string(out, event->pid == PID_IDLE ? ",\"cat\":\"idle\",\"cname\":\"grey\""
	                                              : ",\"cat\":\"task\"");
	buffer_add_string(out, ",\"name\":");
	if (name.size > 0)
		escape_json(out, name);
	else
		buffer_printf(out, "\"pid %d\"", event->pid);
	add_integer(out, ",\"args\":{\"pid\":", event->pid);
	add_integer(out, ",\"tgid\":", event->tgid);
	buffer_add_string(out, "}}");
}

/* A task runs until its CPU's next switch, and the last one until the timeline ends. */
static void write_tasks(const struct run_timeline *run, struct events *events)
{
	const struct task_switch **order = switches_by_cpu(&run->switches);
	size_t count = run->switches.count, group = events_add_group(events, text_of("tasks"));
	struct buffer name = {0};

	for (unsigned cpu = 0; cpu < run->timeline.counters.cpus; cpu++) {
		name.size = 0;
		buffer_printf(&name, "CPU %u", cpu);
		events_name_lane(events, group, cpu + 1, buffer_text(&name));
	}
	for (size_t i = 0; i < count; i++) {
		bool is_last = i + 1 == count || order[i + 1]->cpu != order[i]->cpu;

		write_slice(run, events, group, order[i],
		            is_last ? run->end
		                    : timeline_nanoseconds(&run->timeline, order[i + 1]->tick));
	}
	buffer_free(&name);
	free(order);
}

static void write_screens(const struct run_timeline *run, struct events *events)
{
	size_t group = events_add_group(events, text_of("screen"));

	events_name_lane(events, group, 1, text_of("frames"));
	for (size_t i = 0; i < run->screens.count; i++) {
		const struct screen *screen = &run->screens.items[i];
		struct buffer *out = events_next(events);

		buffer_printf(out,
		              "{\"ph\":\"i\",\"s\":\"t\",\"pid\":%zu,\"tid\":1,\"ts\":", group);
		events_time(events, timeline_nanoseconds(&run->timeline, screen->tick));
		buffer_add_string(out, ",\"cat\":\"frame\",\"name\":\"frame\",\"args\":{\"file\":");
		escape_json(out, text_of(screen->path));
		buffer_add_string(out, "}}");
	}
}

/* The earliest time in the lanes, or `other` if that is earlier. */
static int64_t earliest_in_lanes(const struct run_timeline *run, int64_t other)
{
	uint64_t tick = run->screens.count > 0 ? run->screens.items[0].tick : UINT64_MAX;

	for (size_t i = 0; i < run->switches.count; i++)
		if (run->switches.items[i].tick < tick)
			tick = run->switches.items[i].tick;
	int64_t own = tick == UINT64_MAX ? other : timeline_nanoseconds(&run->timeline, tick);
	return own < other ? own : other;
}

/* A lane for each CPU with its tasks as slices, and one that marks the pictures of the screen. */
static void write_lanes(const struct run_timeline *run, struct events *events)
{
	if (run->switches.count > 0)
		write_tasks(run, events);
	if (run->screens.count > 0)
		write_screens(run, events);
}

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
	             earliest_in_lanes(&run, tracks_earliest(&run.timeline, trace.as_intervals)));
	write_lanes(&run, &events);
	tracks_write(&run.timeline, &events, trace.as_intervals);
	events_end(&events);
	run_timeline_free(&run);
	return EXIT_SUCCESS;
}
