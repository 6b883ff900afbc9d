#include "filters/show/tsv2trace/lanes.h"

#include <stdlib.h>

static void add_integer(struct buffer *out, const char *before, int64_t value)
{
	buffer_add_string(out, before);
	json_number(out, number_integer(value));
}

static void write_slice(const struct timeline *timeline, struct buffer *out, size_t group,
                        const struct task_switch *event, int64_t end)
{
	struct text name = dictionary_key(&timeline->switches.names, event->name);
	int64_t start = timeline_nanoseconds(timeline, event->tick);

	add_integer(out, "{\"ph\":\"X\",\"pid\":", (int64_t)group);
	add_integer(out, ",\"tid\":", event->cpu + 1);
	buffer_add_string(out, ",\"ts\":");
	json_time(out, start);
	buffer_add_string(out, ",\"dur\":");
	json_time(out, end - start);
	buffer_add_string(out, event->pid == PID_IDLE ? ",\"cat\":\"idle\",\"cname\":\"grey\""
	                                              : ",\"cat\":\"task\"");
	buffer_add_string(out, ",\"name\":");
	if (name.size > 0)
		json_string(out, name);
	else
		buffer_printf(out, "\"pid %d\"", event->pid);
	add_integer(out, ",\"args\":{\"pid\":", event->pid);
	add_integer(out, ",\"tgid\":", event->tgid);
	buffer_add_string(out, "}}");
}

/* A task runs until its CPU's next switch, and the last one until the timeline ends. */
static void write_tasks(const struct timeline *timeline, struct events *events)
{
	const struct task_switch **order = switches_by_cpu(&timeline->switches);
	size_t count = timeline->switches.count, group = events_add_group(events, text_of("tasks"));
	struct buffer name = {0};

	for (unsigned cpu = 0; cpu < timeline->counters.cpus; cpu++) {
		name.size = 0;
		buffer_printf(&name, "CPU %u", cpu);
		events_name_lane(events, group, cpu + 1, buffer_text(&name));
	}
	for (size_t i = 0; i < count; i++) {
		bool is_last = i + 1 == count || order[i + 1]->cpu != order[i]->cpu;

		write_slice(timeline, events_next(events), group, order[i],
		            is_last ? timeline->end
		                    : timeline_nanoseconds(timeline, order[i + 1]->tick));
	}
	buffer_free(&name);
	free(order);
}

static void write_screens(const struct timeline *timeline, struct events *events)
{
	size_t group = events_add_group(events, text_of("screen"));

	events_name_lane(events, group, 1, text_of("frames"));
	for (size_t i = 0; i < timeline->screens.count; i++) {
		const struct screen *screen = &timeline->screens.items[i];
		struct buffer *out = events_next(events);

		buffer_printf(out,
		              "{\"ph\":\"i\",\"s\":\"t\",\"pid\":%zu,\"tid\":1,\"ts\":", group);
		json_time(out, timeline_nanoseconds(timeline, screen->tick));
		buffer_add_string(out, ",\"cat\":\"frame\",\"name\":\"frame\",\"args\":{\"file\":");
		json_string(out, text_of(screen->path));
		buffer_add_string(out, "}}");
	}
}

void lanes_write(const struct timeline *timeline, struct events *events)
{
	if (timeline->switches.count > 0)
		write_tasks(timeline, events);
	if (timeline->screens.count > 0)
		write_screens(timeline, events);
}
