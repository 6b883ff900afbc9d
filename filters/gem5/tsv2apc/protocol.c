#include "filters/gem5/tsv2apc/protocol.h"

enum frame { SUMMARY = 1, NAME = 3, COUNTER = 4, ANNOTATE = 6, SCHEDULER = 7 };
enum { COOKIE_NAME = 1, THREAD_NAME = 2, SCHEDULER_SWITCH = 1 };
enum { LENGTH_SIZE = 4, NUMBER_SIZE = 10 };

void apc_number(struct buffer *out, int64_t value)
{
	char *at = buffer_reserve(out, NUMBER_SIZE);

	for (; value < -64 || value >= 64; value >>= 7)
		*at++ = (char)((value & 0x7f) | 0x80);
	*at++ = (char)(value & 0x7f);
	out->size = (size_t)(at - out->data);
}

static void put_little_endian(char *at, size_t value, size_t size)
{
	for (size_t i = 0; i < size; i++)
		at[i] = (char)(value >> 8 * i);
}

/* `text` after its length, in `size` bytes. */
static void add_sized(struct buffer *out, struct text text, size_t size)
{
	put_little_endian(buffer_reserve(out, size), text.size, size);
	out->size += size;
	buffer_add(out, text);
}

static void add_string(struct buffer *out, struct text string)
{
	apc_number(out, (int64_t)string.size);
	buffer_add(out, string);
}

/* Returns where the frame starts, for end_frame(). */
static size_t begin_frame(struct buffer *out, enum frame type, unsigned core)
{
	size_t start = out->size;

	buffer_reserve(out, LENGTH_SIZE);
	out->size += LENGTH_SIZE;
	apc_number(out, type);
	apc_number(out, core);
	return start;
}

static void end_frame(struct buffer *out, size_t start)
{
	put_little_endian(out->data + start, out->size - start - LENGTH_SIZE, LENGTH_SIZE);
}

void apc_summary(struct buffer *out)
{
	size_t frame = begin_frame(out, SUMMARY, 0);

	add_string(out, text_of("1\n2\r\n3\r4\n\r5")); /* shows if line ends were translated */
	apc_number(out, 1234); /* a simulation has no date and no uptime; these are gem5's own */
	apc_number(out, 5678);
	apc_number(out, 0);           /* the monotonic clock's offset */
	add_string(out, text_of("")); /* ends the attributes */
	end_frame(out, frame);
}

void apc_cookie(struct buffer *out, int64_t cookie, struct text name)
{
	size_t frame = begin_frame(out, NAME, 0);

	apc_number(out, COOKIE_NAME);
	apc_number(out, cookie);
	add_string(out, name);
	end_frame(out, frame);
}

void apc_thread(struct buffer *out, int64_t time, int32_t pid, struct text name)
{
	size_t frame = begin_frame(out, NAME, 0);

	apc_number(out, THREAD_NAME);
	apc_number(out, time);
	apc_number(out, pid);
	add_string(out, name);
	end_frame(out, frame);
}

void apc_switch(struct buffer *out, unsigned cpu, int64_t time, int32_t tgid, int32_t pid,
                int64_t cookie)
{
	size_t frame = begin_frame(out, SCHEDULER, cpu);

	apc_number(out, SCHEDULER_SWITCH);
	apc_number(out, time);
	apc_number(out, tgid);
	apc_number(out, pid);
	apc_number(out, cookie);
	apc_number(out, 0); /* why the last task left, which gem5 does not say */
	end_frame(out, frame);
}

void apc_counter(struct buffer *out, unsigned cpu, int64_t time, int64_t key, int64_t value)
{
	size_t frame = begin_frame(out, COUNTER, cpu);

	apc_number(out, time);
	apc_number(out, cpu);
	apc_number(out, key);
	apc_number(out, value);
	end_frame(out, frame);
}

void apc_image(struct buffer *out, int64_t time, int32_t pid, struct text label, struct text image)
{
	const struct text visual = text_of("\x1c\x04");
	size_t frame = begin_frame(out, ANNOTATE, 0);

	apc_number(out, 0); /* the core again */
	apc_number(out, pid);
	apc_number(out, time);
	apc_number(out, (int64_t)(visual.size + 2 + label.size + 4 + image.size));
	buffer_add(out, visual);
	add_sized(out, label, 2);
	add_sized(out, image, 4);
	end_frame(out, frame);
}
