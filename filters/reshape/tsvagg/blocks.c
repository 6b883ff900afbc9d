#include "filters/reshape/tsvagg/blocks.h"

#include <stdatomic.h>
#include <string.h>
#include <sys/param.h>

#include "common/base/memory.h"

/* In bytes. The first slabs are small, so that a small table needs no huge page. */
enum { FIRST_SLAB = 64 * 1024, LARGEST_SLAB = 4 * 1024 * 1024 };

/* Slabs outlive the threads that cut them. The first block of each links it to the one before. */
static struct block *_Atomic last_slab;

static _Thread_local struct {
	struct block *freed, *slab;
	size_t used, size; /* blocks, and bytes */
} pool;

static struct block *take_block(void)
{
	struct block *block = pool.freed;

	if (block) {
		pool.freed = block->next;
		return block;
	}
	if (pool.used == pool.size / sizeof *block) {
		pool.size = pool.size > 0 ? MIN(8 * pool.size, LARGEST_SLAB) : FIRST_SLAB;
		pool.slab = allocate_large(pool.size);
		pool.slab->next = atomic_exchange(&last_slab, pool.slab);
		pool.used = 1;
	}
	return &pool.slab[pool.used++];
}

struct block *blocks_new(const int64_t *values, size_t count, int exponent)
{
	struct block *block = take_block();

	block->next = block;
	block->total = block->count = (uint16_t)count;
	block->exponent = (int16_t)exponent;
	memcpy(block->values, values, count * sizeof *values);
	return block;
}

struct block *blocks_join(struct block *list, struct block *later)
{
	if (list) {
		struct block *first = list->next;

		list->next = later->next;
		later->next = first;
		later->total += list->total;
	}
	return later;
}

void blocks_free(struct block *list)
{
	if (!list)
		return;
	struct block *first = list->next;
	list->next = pool.freed;
	pool.freed = first;
}
