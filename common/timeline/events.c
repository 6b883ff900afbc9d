#include "common/timeline/events.h"

#include "common/io/staging.h"

enum { SECOND = 1000000000 };

/* A double has 15 sure digits. */
static const int64_t exact_nanoseconds = 1000000000000000;

void json_number(struct buffer *out, struct number number)
{
	char *end = format_number(buffer_reserve(out, FORMAT_SIZE), number);

	out->size = (size_t)(end - out->data);
}

void json_duration(struct buffer *out, int64_t nanoseconds)
{
	json_number(out, number_finite(nanoseconds, -3));
}

void events_time(struct events *events, int64_t nanoseconds)
{
	json_number(&events->output.buffer,
	            number_finite((int128)nanoseconds - events->origin, -3));
}

void events_add_options(struct command *command, struct trace_options *options)
{
	options_add(command, (struct option_spec[]){
				     {'o', "output", "FILE", "write this file, whole or not at all",
	                              .string = &options->path},
				     {0, "intervals", NULL,
	                              "draw each value over the interval that ends at its time",
	                              .flag = &options->as_intervals},
				     {0}});
}

void events_begin(struct events *events, const char *path, int64_t earliest)
{
	struct buffer *out = &events->output.buffer;

	*events =
		(struct events){path ? output_create(staging_file(path), path) : output_standard()};
	buffer_add_string(out, "{\"displayTimeUnit\":\"ns\",");
	if (earliest < 0 || earliest >= exact_nanoseconds / 2) {
		int64_t seconds = earliest / SECOND - (earliest % SECOND < 0);

		events->origin = (int128)seconds * SECOND;
		buffer_printf(out, "\"otherData\":{\"origin_seconds\":%lld},", (long long)seconds);
	}
	buffer_add_string(out, "\"traceEvents\":[");
}

void events_end(struct events *events)
{
	buffer_add_string(&events->output.buffer, "\n]}\n");
	output_close(&events->output);
	staging_commit();
}

struct buffer *events_next(struct events *events)
{
	output_advance(&events->output);
	if (events->has_event)
		buffer_add_byte(&events->output.buffer, ',');
	buffer_add_byte(&events->output.buffer, '\n');
	events->has_event = true;
	return &events->output.buffer;
}

/* `kind` is process or thread. Without a sort index, viewers order them by name. */
static void describe(struct events *events, const char *kind, size_t group, unsigned tid,
                     struct text name)
{
	struct buffer *out = events_next(events);

	buffer_printf(out, "{\"ph\":\"M\",\"pid\":%zu,\"tid\":%u,\"name\":\"%s_name\",", group, tid,
	              kind);
	buffer_add_string(out, "\"args\":{\"name\":");
	escape_json(out, name);
	buffer_add_string(out, "}}");
	buffer_printf(events_next(events),
	              "{\"ph\":\"M\",\"pid\":%zu,\"tid\":%u,\"name\":\"%s_sort_index\","
	              "\"args\":{\"sort_index\":%zu}}",
	              group, tid, kind, tid > 0 ? tid : group);
}

size_t events_add_group(struct events *events, struct text name)
{
	describe(events, "process", ++events->groups, 0, name);
	return events->groups;
}

void events_name_lane(struct events *events, size_t group, unsigned tid, struct text name)
{
	describe(events, "thread", group, tid, name);
}
