#include "common/io/spill_buffer.h"

#include <fcntl.h>

#include "common/base/report.h"
#include "common/io/spool.h"

void spill_buffer_flush(struct spill_buffer *buffer)
{
	if (!buffer->file.name)
		buffer->file = spool_create();
	output_write(&buffer->file, buffer_text(&buffer->tail));
	buffer->file_size += buffer->tail.size;
	buffer->tail.size = 0;
}

void spill_buffer_read(struct spill_buffer *buffer, uint64_t offset, void *to, size_t size)
{
	uint64_t stored = offset < buffer->file_size ? buffer->file_size - offset : 0;
	size_t from_file = size < stored ? size : (size_t)stored;

	if (from_file > 0 && spool_read(&buffer->file, offset, to, from_file) != from_file)
		die("%s is shorter than what was written to it", buffer->file.name);
	if (size > from_file)
		memcpy((char *)to + from_file,
		       buffer->tail.data + (offset + from_file - buffer->file_size),
		       size - from_file);
}

void spill_buffer_discard(struct spill_buffer *buffer, uint64_t offset, uint64_t size)
{
	if (buffer->file.name)
		fallocate(buffer->file.descriptor, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE,
		          (off_t)offset, (off_t)size);
}

void spill_buffer_free(struct spill_buffer *buffer)
{
	if (buffer->file.name)
		output_close(&buffer->file);
	buffer_free(&buffer->tail);
	*buffer = (struct spill_buffer){.most_memory = buffer->most_memory};
}

bool spill_reader_fill(struct spill_reader *reader, size_t size)
{
	struct buffer *block = &reader->block;
	uint64_t left = spill_buffer_size(reader->from) - reader->offset;

	if (reader->offset == 0 && reader->from->file_size == 0) {
		reader->rest = buffer_text(&reader->from->tail);
		reader->offset = reader->rest.size;
	} else if (left > 0) {
		size_t step = size + OUTPUT_BATCH < left ? size + OUTPUT_BATCH : (size_t)left;

		buffer_drop(block, block->size - reader->rest.size);
		spill_buffer_read(reader->from, reader->offset, buffer_reserve(block, step), step);
		reader->offset += step;
		block->size += step;
		reader->rest = buffer_text(block);
	}
	return reader->rest.size >= size;
}

void spill_reader_close(struct spill_reader *reader)
{
	spill_buffer_free(reader->from);
	buffer_free(&reader->block);
}
