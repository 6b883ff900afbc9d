/*
 * Where samples put their older values. Thousands of arrays that grow side by side would be copied
 * again and again, and would fault in a small page at a time. Blocks are of one size, never move,
 * and are cut from huge pages.
 */
#ifndef TSVAGG_BLOCKS_H
#define TSVAGG_BLOCKS_H

#include <stddef.h>
#include <stdint.h>

/*
 * Arrays of this size lie nine cache lines apart. Were that a power of two, the ends of arrays that
 * fill in step would crowd into a few of the cache's sets.
 */
enum { BLOCK_VALUES = 70 };

/* A list of them is a ring, known by its last block. NULL is the empty list. */
struct block {
	struct block *next;
	uint32_t total; /* of the values in the list, if this is its last block */
	uint16_t count;
	int16_t exponent;
	int64_t values[BLOCK_VALUES];
};

static inline size_t blocks_total(const struct block *list)
{
	return list ? list->total : 0;
}

/* The block after `block`, or the first one if that is NULL. NULL at the end. */
static inline struct block *blocks_next(const struct block *list, const struct block *block)
{
	return block == list ? NULL : (block ? block : list)->next;
}

/* A list of one block, with a copy of up to BLOCK_VALUES values. */
struct block *blocks_new(const int64_t *values, size_t count, int exponent);

/* Makes one list of two. `later` must not be empty. */
struct block *blocks_join(struct block *list, struct block *later);

/* Keeps the blocks for this thread to use again. */
void blocks_free(struct block *list);

#endif
