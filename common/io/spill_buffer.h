/* Bytes that wait to be read back: in memory while they are few, and then in a file in $TMPDIR. */
#ifndef COMMON_IO_SPILL_BUFFER_H
#define COMMON_IO_SPILL_BUFFER_H

#include "common/io/output.h"

/* A zeroed one is empty. */
struct spill_buffer {
	struct buffer tail; /* append here, and call spill_buffer_advance() after each record */
	size_t most_memory; /* 0 for 4 MiB */

	struct output file;
	uint64_t file_size;
};

/* Moves the tail to the file, which it makes if need be. */
void spill_buffer_flush(struct spill_buffer *buffer);

static inline void spill_buffer_advance(struct spill_buffer *buffer)
{
	size_t most = buffer->most_memory ? buffer->most_memory : 4 << 20;

	if (buffer->tail.size > (buffer->file.name ? OUTPUT_BATCH : most))
		spill_buffer_flush(buffer);
}

static inline uint64_t spill_buffer_size(const struct spill_buffer *buffer)
{
	return buffer->file_size + buffer->tail.size;
}

/* Copies bytes that were added. */
void spill_buffer_read(struct spill_buffer *buffer, uint64_t offset, void *to, size_t size);

/* Gives back the disk under bytes that will not be read again, where the file system can. */
void spill_buffer_discard(struct spill_buffer *buffer, uint64_t offset, uint64_t size);

/* Leaves it empty. */
void spill_buffer_free(struct spill_buffer *buffer);

/* Reads a buffer that is complete, from its start. Set `from`, and zero the rest. */
struct spill_reader {
	struct spill_buffer *from;

	uint64_t offset; /* of what follows `rest` */
	struct text rest;
	struct buffer block;
};

bool spill_reader_fill(struct spill_reader *reader, size_t size);

/* Lends the next `size` bytes, padded, until the next call. False if there are not so many. */
static inline bool spill_reader_take(struct spill_reader *reader, size_t size, struct text *bytes)
{
	if (reader->rest.size <= size && !spill_reader_fill(reader, size))
		return false;
	*bytes = (struct text){reader->rest.data, size};
	reader->rest = text_after(reader->rest, size);
	return true;
}

/* The same, into a copy. */
static inline bool spill_reader_copy(struct spill_reader *reader, void *to, size_t size)
{
	struct text bytes;

	return spill_reader_take(reader, size, &bytes) && memcpy(to, bytes.data, size);
}

/* Frees the reader and its buffer. */
void spill_reader_close(struct spill_reader *reader);

#endif
