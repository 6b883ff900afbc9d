#include "filters/reshape/tsvagg/shelves.h"

#include <stdatomic.h>
#include <string.h>
#include <sys/param.h>

#include "common/base/memory.h"

/* In bytes. The first slabs are small, so that a small table needs no huge page. */
enum { FIRST_SLAB = 64 * 1024, LARGEST_SLAB = 4 * 1024 * 1024 };

/* Slabs outlive the threads that cut them. The first shelf of each links it to the one before. */
static struct shelf *_Atomic last_slab;

static _Thread_local struct {
	struct shelf *freed, *slab;
	size_t used, size; /* shelves, and bytes */
} stock;

static struct shelf *take_shelf(void)
{
	struct shelf *shelf = stock.freed;

	if (shelf) {
		stock.freed = shelf->next;
		return shelf;
	}
	if (stock.used == stock.size / sizeof *shelf) {
		stock.size = stock.size > 0 ? MIN(8 * stock.size, LARGEST_SLAB) : FIRST_SLAB;
		stock.slab = allocate_large(stock.size);
		stock.slab->next = atomic_exchange(&last_slab, stock.slab);
		stock.used = 1;
	}
	return &stock.slab[stock.used++];
}

struct shelf *shelves_new(const int64_t *values, size_t count, int exponent)
{
	struct shelf *shelf = take_shelf();

	shelf->next = shelf;
	shelf->total = shelf->count = (uint16_t)count;
	shelf->exponent = (int16_t)exponent;
	memcpy(shelf->values, values, count * sizeof *values);
	return shelf;
}

struct shelf *shelves_join(struct shelf *list, struct shelf *later)
{
	if (list) {
		struct shelf *first = list->next;

		list->next = later->next;
		later->next = first;
		later->total += list->total;
	}
	return later;
}

void shelves_free(struct shelf *list)
{
	if (!list)
		return;
	struct shelf *first = list->next;
	list->next = stock.freed;
	stock.freed = first;
}
