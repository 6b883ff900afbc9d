#include "common/io/source.h"

#include <errno.h>
#include <unistd.h>

#include "common/io/unpack.h"

static ssize_t read_descriptor(const struct source *source, char *to, size_t size)
{
	if (source->descriptor < 0)
		return 0;
	if (!source->regular)
		return read(source->descriptor, to, size);
	if (source->stop >= 0 && (size_t)(source->stop - source->offset) < size)
		size = (size_t)(source->stop - source->offset);
	return pread(source->descriptor, to, size, source->offset);
}

size_t source_read_stored(struct source *source, char *to, size_t size)
{
	ssize_t got;

	if (source->end != SOURCE_OPEN)
		return 0;
	if (source->fetch)
		return source->fetch(source, to, size);
	if (source->pending.size > 0) {
		size = size < source->pending.size ? size : source->pending.size;
		memcpy(to, source->pending.data, size);
		source->pending = text_after(source->pending, size);
		return size;
	}
	do
		got = read_descriptor(source, to, size);
	while (got < 0 && errno == EINTR);
	if (got > 0) {
		source->offset += got;
		return (size_t)got;
	}
	source->end = got == 0 ? SOURCE_DONE : SOURCE_FAILED;
	source->problem = got == 0 ? NULL : strerror(errno);
	return 0;
}

/* The first read, which goes on until it can tell whether this is compressed. */
static size_t start(struct source *source, char *to, size_t size)
{
	const struct signature *format = NULL;
	size_t got = 0, more;

	source->started = true;
	for (bool unsure = true;
	     unsure && (more = source_read_stored(source, to + got, size - got));) {
		got += more;
		format = signature_find((struct text){to, got}, &unsure);
	}
	if (!format)
		return got;
	if (format->codec == CODEC_COUNT || !decoder_exists(format->codec)) {
		source->end = SOURCE_FAILED;
		source->problem = format->refusal;
		return 0;
	}
	source->unpacker = unpacker_start(source, format, (struct text){to, got});
	return source_read(source, to, size);
}

size_t source_read(struct source *source, char *to, size_t size)
{
	if (!source->started)
		return start(source, to, size);
	if (source->unpacker)
		return unpacker_read(source->unpacker, to, size, &source->end, &source->problem);
	return source_read_stored(source, to, size);
}

void source_close(struct source *source)
{
	if (source->unpacker)
		unpacker_free(source->unpacker);
	if (source->descriptor >= 0 && !source->borrowed)
		close(source->descriptor);
}
