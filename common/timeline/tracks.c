#include "common/timeline/tracks.h"

#include <float.h>

#include "common/base/memory.h"

struct track {
	char *opening; /* of its events, up to the time; NULL until it has one */
	struct point last;
};

struct tracks {
	const struct timeline *timeline;
	struct events *events;
	bool as_intervals;
	struct track *items; /* for each series */

	size_t first_group;
	struct dictionary groups, names;
	struct buffer name, opening;
};

/* Its chart; if it has none, its labels, or else the object that the stat belongs to. */
static struct text group_name(const struct counter *counter)
{
	if (counter->chart)
		return text_of(counter->chart);
	if (*counter->labels)
		return text_of(counter->labels);
	const char *end = strstr(counter->name, "::");
	const char *dot = memrchr(counter->name, '.',
	                          end ? (size_t)(end - counter->name) : strlen(counter->name));
	return dot ? text_between(counter->name, dot) : text_of("counters");
}

static size_t group_of(struct tracks *tracks, const struct counter *counter)
{
	size_t known = tracks->groups.count;
	size_t number = dictionary_add(&tracks->groups, group_name(counter));

	if (number == known)
		events_add_group(tracks->events, group_name(counter));
	return tracks->first_group + number;
}

static void spell_name(struct tracks *tracks, const struct point *point, size_t repeat)
{
	const struct counter *counter = point->counter;
	const char *unit = metric_unit(&tracks->timeline->samples.metrics[point->series->metric]);
	struct buffer *name = &tracks->name;

	buffer_set(name, text_of(counter->name));
	if (counter->cpu)
		buffer_printf(name, " %s%u", counter->cpu, point->series->cpu);
	if (*unit)
		buffer_printf(name, " (%s)", unit);
	if (repeat > 1)
		buffer_printf(name, " #%zu", repeat);
}

/* A viewer joins the events of one group and name, so that pair must be this track's alone. */
static char *open_track(struct tracks *tracks, const struct point *point)
{
	size_t group = group_of(tracks, point->counter), repeat = 1;
	struct buffer *opening = &tracks->opening;

	do {
		spell_name(tracks, point, repeat++);
		opening->size = 0;
		buffer_printf(opening, "{\"ph\":\"C\",\"pid\":%zu,\"name\":", group);
		escape_json(opening, buffer_text(&tracks->name));
		buffer_add_string(opening, ",\"ts\":");
	} while (!dictionary_add_new(&tracks->names, buffer_text(opening)));
	return text_copy(buffer_text(opening));
}

static void write_value(struct tracks *tracks, const struct track *track, int64_t time,
                        struct number value)
{
	struct buffer *out = events_next(tracks->events);

	buffer_add_string(out, track->opening);
	events_time(tracks->events, time);
	buffer_add_string(out, ",\"args\":{\"value\":");
	json_number(out, value);
	buffer_add_string(out, "}}");
}

/* JSON has no nan or inf, and viewers read its numbers as doubles. */
static bool can_hold(struct number value)
{
	return value.kind == NUMBER_FINITE &&
	       (value.exponent <= 0 || value.digits == 0 ||
	        value.exponent + digit_count(magnitude_of(value.digits)) <= DBL_MAX_10_EXP);
}

static bool write_point(void *context, const struct point *point)
{
	struct tracks *tracks = context;
	struct track *track = &tracks->items[point->series - tracks->timeline->counters.series];

	if (point->series->metric == NO_METRIC)
		return true; /* a line of zeros for a stat that the run never had would mislead */
	if (!can_hold(point->value))
		return false;
	if (!track->opening)
		track->opening = open_track(tracks, point);
	write_value(tracks, track, tracks->as_intervals ? point->start : point->time, point->value);
	track->last = *point;
	return true;
}

/* An interval in ticks may reach back to a reset at any earlier one. */
int64_t tracks_earliest(struct timeline *timeline, bool as_intervals)
{
	if (as_intervals && timeline->samples.in_ticks)
		return 0;
	return timeline_sample_nanoseconds(timeline, timeline->samples.earliest);
}

void tracks_write(struct timeline *timeline, struct events *events, bool as_intervals)
{
	size_t count = timeline->counters.series_count;
	struct tracks tracks = {timeline, events, as_intervals,
	                        allocate(count, sizeof *tracks.items), events->groups + 1};

	timeline_replay(timeline, "JSON", write_point, &tracks);
	for (struct track *track = tracks.items; track < tracks.items + count; track++) {
		if (as_intervals && track->opening && track->last.start < track->last.time)
			write_value(&tracks, track, track->last.time, track->last.value);
		free(track->opening);
	}
	free(tracks.items);
	dictionary_free(&tracks.groups);
	dictionary_free(&tracks.names);
	buffer_free(&tracks.name);
	buffer_free(&tracks.opening);
}
