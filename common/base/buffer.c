#include "common/base/buffer.h"

#include <stdarg.h>
#include <stdio.h>

#include "common/base/memory.h"

const char buffer_nothing[BUFFER_PADDING] = "";

void buffer_grow(struct buffer *buffer, size_t extra)
{
	size_t wanted = buffer->size + extra + 1, doubled = 2 * buffer->capacity + 64;

	buffer->capacity = wanted > doubled ? wanted : doubled;
	buffer->data = reallocate(buffer->data, buffer->capacity + BUFFER_PADDING, 1);
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
	va_end(arguments);
	va_start(arguments, format);
	vsnprintf(buffer_reserve(buffer, size), size + 1, format, arguments);
	va_end(arguments);
	buffer->size += size;
}

const char *buffer_string(struct buffer *buffer)
{
	*buffer_reserve(buffer, 1) = '\0';
	return buffer->data;
}

void buffer_drop(struct buffer *buffer, size_t count)
{
	buffer->size -= count;
	if (count > 0)
		memmove(buffer->data, buffer->data + count, buffer->size);
}

void buffer_free(struct buffer *buffer)
{
	free(buffer->data);
	*buffer = (struct buffer){0};
}
