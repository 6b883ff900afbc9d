#include "common/io/unpack.h"

#include <semaphore.h>
#include <stdatomic.h>
#include <stdio.h>

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "common/base/threads.h"

enum {
	STORED_SIZE = 128 * 1024,
	CHUNK_SIZE = 1024 * 1024, /* each may cost two switches between threads */
	CHUNKS = 2,
	WORTH_A_THREAD = 256 * 1024,
};

struct unpacker {
	struct source stored;
	const struct signature *format;
	struct decoder *decoder;
	struct buffer packed;
	struct text untaken; /* of `packed` */
	enum source_end end;
	char problem[128];

	/* With a thread, a ring of chunks. An empty chunk is the last. */
	bool threaded, drained;
	pthread_t thread;
	sem_t free_chunks, full_chunks;
	atomic_bool cancelled;
	struct buffer chunks[CHUNKS];
	size_t taken;
	struct text unread; /* of the chunk that was taken last */
};

static void finish(struct unpacker *unpacker, enum source_end end, const char *what)
{
	unpacker->end = end;
	snprintf(unpacker->problem, sizeof unpacker->problem, "the %s data %s",
	         unpacker->format->name, what);
}

static void refill(struct unpacker *unpacker, enum decoding state)
{
	struct source *stored = &unpacker->stored;
	char *room = unpacker->packed.data;

	unpacker->untaken = (struct text){room, source_read_stored(stored, room, STORED_SIZE)};
	if (unpacker->untaken.size > 0)
		return;
	if (stored->end != SOURCE_DONE) {
		unpacker->end = stored->end;
		snprintf(unpacker->problem, sizeof unpacker->problem, "%s", stored->problem);
	} else if (state == DECODING_RESTS) {
		unpacker->end = SOURCE_DONE;
	} else {
		finish(unpacker, SOURCE_CUT, "is cut short");
	}
}

/* Returns as soon as it has anything, so that it never waits on a pipe with data in hand. */
static size_t unpack_some(struct unpacker *unpacker, char *to, size_t size)
{
	struct decoded step = {0};

	while (step.given == 0 && unpacker->end == SOURCE_OPEN) {
		step = decoder_step(unpacker->decoder, unpacker->untaken, to, size);
		unpacker->untaken = text_after(unpacker->untaken, step.taken);
		if (step.state == DECODING_DAMAGED)
			finish(unpacker, SOURCE_FAILED, "is damaged");
		else if (step.state == DECODING_TOO_WIDE)
			finish(unpacker, SOURCE_FAILED,
			       "has a window of over 1 GiB; decompress it into a pipe");
		else if (step.taken == 0 && step.given == 0)
			refill(unpacker, step.state);
	}
	return step.given;
}

static void wait_for(sem_t *semaphore)
{
	while (sem_wait(semaphore) != 0)
		continue; /* a signal */
}

static void fill_chunk(struct unpacker *unpacker, struct buffer *chunk)
{
	chunk->size = 0;
	buffer_reserve(chunk, CHUNK_SIZE);
	while (chunk->size < CHUNK_SIZE && unpacker->end == SOURCE_OPEN)
		chunk->size +=
			unpack_some(unpacker, chunk->data + chunk->size, CHUNK_SIZE - chunk->size);
}

static void *unpack_ahead(void *argument)
{
	struct unpacker *unpacker = argument;

	for (size_t made = 0, size = 1; size > 0; made++) {
		struct buffer *chunk = &unpacker->chunks[made % CHUNKS];

		wait_for(&unpacker->free_chunks);
		if (unpacker->cancelled)
			break;
		fill_chunk(unpacker, chunk);
		size = chunk->size;
		sem_post(&unpacker->full_chunks);
	}
	return NULL;
}

static size_t copy_ahead(struct unpacker *unpacker, char *to, size_t size)
{
	if (unpacker->drained)
		return 0;
	if (unpacker->unread.size == 0) {
		wait_for(&unpacker->full_chunks);
		unpacker->unread = buffer_text(&unpacker->chunks[unpacker->taken++ % CHUNKS]);
		unpacker->drained = unpacker->unread.size == 0;
	}
	size = size < unpacker->unread.size ? size : unpacker->unread.size;
	memcpy(to, unpacker->unread.data, size);
	unpacker->unread = text_after(unpacker->unread, size);
	if (unpacker->unread.size == 0)
		sem_post(&unpacker->free_chunks);
	return size;
}

struct unpacker *unpacker_start(const struct source *stored, const struct signature *format,
                                struct text first)
{
	struct unpacker *unpacker = allocate(1, sizeof *unpacker);

	unpacker->stored = *stored;
	unpacker->format = format;
	unpacker->decoder = decoder_new(format->codec);
	buffer_reserve(&unpacker->packed, STORED_SIZE);
	buffer_add(&unpacker->packed, first);
	unpacker->untaken = buffer_text(&unpacker->packed);
	sem_init(&unpacker->free_chunks, 0, CHUNKS);
	sem_init(&unpacker->full_chunks, 0, 0);
	/* Not for a pipe: a thread that waits on one could not be told to stop. */
	if (stored->regular && stored->size >= WORTH_A_THREAD && threads_allowed() > 1)
		unpacker->threaded = thread_start(&unpacker->thread, unpack_ahead, unpacker);
	return unpacker;
}

size_t unpacker_read(struct unpacker *unpacker, char *to, size_t size, enum source_end *end,
                     const char **problem)
{
	size_t got = unpacker->threaded ? copy_ahead(unpacker, to, size)
	                                : unpack_some(unpacker, to, size);

	if (got == 0) {
		*end = unpacker->end;
		*problem = unpacker->problem;
	}
	return got;
}

void unpacker_free(struct unpacker *unpacker)
{
	if (unpacker->threaded) {
		unpacker->cancelled = true;
		sem_post(&unpacker->free_chunks);
		pthread_join(unpacker->thread, NULL);
	}
	sem_destroy(&unpacker->free_chunks);
	sem_destroy(&unpacker->full_chunks);
	decoder_free(unpacker->decoder);
	for (size_t i = 0; i < CHUNKS; i++)
		buffer_free(&unpacker->chunks[i]);
	buffer_free(&unpacker->packed);
	free(unpacker);
}
