#include "common/io/gunzip.h"

#include <limits.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <zlib.h>

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/base/threads.h"

enum {
	STORED_SIZE = 128 * 1024,
	CHUNK_SIZE = 256 * 1024,
	CHUNKS = 4,
	WORTH_A_THREAD = 256 * 1024,
	GZIP_ONLY = 16 + MAX_WBITS,
};

struct gunzip {
	struct source stored;
	struct buffer deflated;
	z_stream stream;
	bool between_members;
	enum source_end end;
	const char *problem;

	/* With a thread, a ring of chunks. An empty chunk is the last. */
	bool threaded, drained;
	pthread_t thread;
	sem_t free_chunks, full_chunks;
	atomic_bool cancelled;
	struct buffer chunks[CHUNKS];
	size_t taken;
	struct text unread; /* of the chunk that was taken last */
};

static void finish(struct gunzip *gunzip, enum source_end end, const char *problem)
{
	gunzip->end = end;
	gunzip->problem = problem;
}

static void refill(struct gunzip *gunzip)
{
	gunzip->stream.next_in = (Bytef *)gunzip->deflated.data;
	gunzip->stream.avail_in =
		(uInt)source_read_stored(&gunzip->stored, gunzip->deflated.data, STORED_SIZE);
	if (gunzip->stream.avail_in > 0)
		return;
	if (gunzip->stored.end == SOURCE_FAILED)
		finish(gunzip, SOURCE_FAILED, gunzip->stored.problem);
	else if (gunzip->between_members)
		finish(gunzip, SOURCE_DONE, NULL);
	else
		finish(gunzip, SOURCE_CUT, "the gzip data is cut short");
}

/* One step. False if it needs more input to go on. */
static bool step(struct gunzip *gunzip)
{
	z_stream *stream = &gunzip->stream;

	if (gunzip->between_members) {
		for (; stream->avail_in > 0 && *stream->next_in == 0; stream->avail_in--)
			stream->next_in++; /* padding, as gzip allows */
		if (stream->avail_in == 0)
			return false;
		inflateReset(stream);
	}
	int status = inflate(stream, Z_NO_FLUSH);
	gunzip->between_members = status == Z_STREAM_END;
	if (status == Z_MEM_ERROR)
		die("out of memory");
	if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
		finish(gunzip, SOURCE_FAILED, "the gzip data is damaged");
	return status != Z_BUF_ERROR;
}

/* Returns as soon as it has anything, so that it never waits on a pipe with data in hand. */
static size_t inflate_some(struct gunzip *gunzip, char *to, size_t size)
{
	uInt room = size < UINT_MAX ? (uInt)size : UINT_MAX;

	gunzip->stream.next_out = (Bytef *)to;
	gunzip->stream.avail_out = room;
	while (gunzip->stream.avail_out == room && gunzip->end == SOURCE_OPEN)
		if (!step(gunzip))
			refill(gunzip);
	return room - gunzip->stream.avail_out;
}

static void wait_for(sem_t *semaphore)
{
	while (sem_wait(semaphore) != 0)
		continue; /* a signal */
}

static void *inflate_ahead(void *argument)
{
	struct gunzip *gunzip = argument;

	for (size_t made = 0, size = 1; size > 0; made++) {
		struct buffer *chunk = &gunzip->chunks[made % CHUNKS];

		wait_for(&gunzip->free_chunks);
		if (gunzip->cancelled)
			break;
		chunk->size = 0;
		size = inflate_some(gunzip, buffer_reserve(chunk, CHUNK_SIZE), CHUNK_SIZE);
		chunk->size = size;
		sem_post(&gunzip->full_chunks);
	}
	return NULL;
}

static size_t copy_ahead(struct gunzip *gunzip, char *to, size_t size)
{
	if (gunzip->drained)
		return 0;
	if (gunzip->unread.size == 0) {
		wait_for(&gunzip->full_chunks);
		gunzip->unread = buffer_text(&gunzip->chunks[gunzip->taken++ % CHUNKS]);
		gunzip->drained = gunzip->unread.size == 0;
	}
	size = size < gunzip->unread.size ? size : gunzip->unread.size;
	memcpy(to, gunzip->unread.data, size);
	gunzip->unread = text_after(gunzip->unread, size);
	if (gunzip->unread.size == 0)
		sem_post(&gunzip->free_chunks);
	return size;
}

struct gunzip *gunzip_start(const struct source *stored, struct text first)
{
	struct gunzip *gunzip = allocate(1, sizeof *gunzip);

	gunzip->stored = *stored;
	buffer_reserve(&gunzip->deflated, STORED_SIZE);
	buffer_add(&gunzip->deflated, first);
	gunzip->stream.next_in = (Bytef *)gunzip->deflated.data;
	gunzip->stream.avail_in = (uInt)first.size;
	if (inflateInit2(&gunzip->stream, GZIP_ONLY) != Z_OK)
		die("out of memory");
	sem_init(&gunzip->free_chunks, 0, CHUNKS);
	sem_init(&gunzip->full_chunks, 0, 0);
	/* Not for a pipe: a thread that waits on one could not be told to stop. */
	if (stored->regular && stored->size >= WORTH_A_THREAD && threads_allowed() > 1)
		gunzip->threaded = thread_start(&gunzip->thread, inflate_ahead, gunzip);
	return gunzip;
}

size_t gunzip_read(struct gunzip *gunzip, char *to, size_t size, enum source_end *end,
                   const char **problem)
{
	size_t got =
		gunzip->threaded ? copy_ahead(gunzip, to, size) : inflate_some(gunzip, to, size);

	if (got == 0) {
		*end = gunzip->end;
		*problem = gunzip->problem;
	}
	return got;
}

void gunzip_free(struct gunzip *gunzip)
{
	if (gunzip->threaded) {
		gunzip->cancelled = true;
		sem_post(&gunzip->free_chunks);
		pthread_join(gunzip->thread, NULL);
	}
	sem_destroy(&gunzip->free_chunks);
	sem_destroy(&gunzip->full_chunks);
	inflateEnd(&gunzip->stream);
	for (size_t i = 0; i < CHUNKS; i++)
		buffer_free(&gunzip->chunks[i]);
	buffer_free(&gunzip->deflated);
	free(gunzip);
}
