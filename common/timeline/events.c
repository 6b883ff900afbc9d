#include "common/timeline/events.h"

void json_string(struct buffer *out, struct text text)
{
	buffer_add_byte(out, '"');
	while (text.size > 0) {
		unsigned char byte = (unsigned char)text.data[0];
		size_t size = text_utf8_step(text);

		if (byte == '"' || byte == '\\')
			buffer_add_byte(out, '\\');
		if (size == 0 || byte < ' ')
			buffer_printf(out, "\\u%04x", size == 0 ? 0xfffdU : byte);
		else
			buffer_add(out, (struct text){text.data, size});
		text = text_after(text, size > 0 ? size : 1);
	}
	buffer_add_byte(out, '"');
}

void json_number(struct buffer *out, struct number number)
{
	char *end = format_number(buffer_reserve(out, FORMAT_SIZE), number);

	out->size = (size_t)(end - out->data);
}

void json_time(struct buffer *out, int64_t nanoseconds)
{
	json_number(out, number_finite(nanoseconds, -3));
}

void events_begin(struct events *events, struct output output)
{
	*events = (struct events){output};
	buffer_add_string(&events->output.buffer, "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[");
}

void events_end(struct events *events)
{
	buffer_add_string(&events->output.buffer, "\n]}\n");
	output_close(&events->output);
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
	json_string(out, name);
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
