/*
 * A growing run of bytes. A zeroed buffer is empty and ready; setting `size` lower truncates it.
 * Growth moves `data`. BUFFER_PADDING bytes past the capacity may be read and written, so that
 * hot loops can work in whole vectors.
 */
#ifndef COMMON_BASE_BUFFER_H
#define COMMON_BASE_BUFFER_H

#include "common/base/text.h"

enum { BUFFER_PADDING = 192 };

struct buffer {
	char *data;
	size_t size, capacity;
};

/* The text of a buffer that has never grown, which is padded like any other. */
extern const char buffer_nothing[BUFFER_PADDING];

void buffer_grow(struct buffer *buffer, size_t extra);

/* The end of the content, with room for `extra` bytes. The caller adds to `size` what it used. */
static inline char *buffer_reserve(struct buffer *buffer, size_t extra)
{
	if (buffer->capacity - buffer->size <= extra)
		buffer_grow(buffer, extra);
	return buffer->data + buffer->size;
}

static inline void buffer_add(struct buffer *buffer, struct text text)
{
	if (text.size > 0)
		memcpy(buffer_reserve(buffer, text.size), text.data, text.size);
	buffer->size += text.size;
}

static inline void buffer_add_string(struct buffer *buffer, const char *string)
{
	buffer_add(buffer, text_of(string));
}

static inline void buffer_add_byte(struct buffer *buffer, char byte)
{
	*buffer_reserve(buffer, 1) = byte;
	buffer->size++;
}

static inline struct text buffer_text(const struct buffer *buffer)
{
	return (struct text){buffer->data ? buffer->data : buffer_nothing, buffer->size};
}

/* Replaces the content with `text`, which must lie elsewhere. */
static inline void buffer_set(struct buffer *buffer, struct text text)
{
	buffer->size = 0;
	buffer_add(buffer, text);
}

/*
 * Copies in whole vectors, which beats a call to memcpy for short cells. Both sides must be
 * padded, as buffers, input lines and table cells are. Returns the end of the copy.
 */
static inline char *copy_padded(char *to, struct text text)
{
	memcpy(to, text.data, 64);
	if (text.size > 64)
		memcpy(to, text.data, text.size);
	return to + text.size;
}

__attribute__((format(printf, 2, 3))) void buffer_printf(struct buffer *buffer, const char *format,
                                                         ...);

/* The content as a C string, valid until the next change. */
const char *buffer_string(struct buffer *buffer);

/* Removes the first `count` bytes. */
void buffer_drop(struct buffer *buffer, size_t count);

/* Leaves the buffer empty and ready. */
void buffer_free(struct buffer *buffer);

#endif
