#include "common/table/groups.h"

#include <sys/param.h>

#include "common/base/memory.h"
#include "common/base/report.h"

/* Tuples of the usual width get loops of their own, unrolled. */
enum { USUAL_WIDTH = 2 };

/* The slots of one cache line, and of the largest index that stays in the cache. */
enum { NEIGHBOURS = 16, CACHED_SLOTS = 1 << 16 };

void groups_init(struct groups *groups, size_t width)
{
	*groups = (struct groups){.width = width,
	                          .columns = allocate(width, sizeof *groups->columns),
	                          .tuple = allocate(width, sizeof *groups->tuple)};
}

void groups_free(struct groups *groups)
{
	for (size_t i = 0; i < groups->width; i++)
		dictionary_free(&groups->columns[i]);
	free(groups->tuples);
	free(groups->slots);
	free(groups->columns);
	free(groups->tuple);
}

/* Tuples that differ a little in their last number come together, so they share a cache line. */
static inline uint32_t hash_of(const uint32_t *tuple, size_t width)
{
	uint64_t hash = 0;
	uint32_t neighbour = 0;

	for (size_t i = 0; i < width; i++) {
		neighbour = i + 1 == width ? tuple[i] % NEIGHBOURS : 0;
		hash = (hash ^ (tuple[i] - neighbour)) * UINT64_C(0x9e3779b97f4a7c15);
		hash ^= hash >> 32;
	}
	return (uint32_t)hash ^ neighbour;
}

/* The step is odd, so it reaches every slot, and passes over a whole run of neighbours. */
static size_t next_slot(const struct groups *groups, size_t slot)
{
	return (slot + NEIGHBOURS + 1) & (groups->slot_count - 1);
}

static uint32_t slot_mask(const struct groups *groups)
{
	return (uint32_t)(groups->slot_count - 1);
}

/* A copy into huge pages costs less than the faults of a block that grows in place. */
static void move_tuples(struct groups *groups, size_t capacity)
{
	size_t size = groups->width * sizeof *groups->tuples;
	uint32_t *tuples = allocate_large(capacity * size);

	if (groups->count > 0)
		memcpy(tuples, groups->tuples, groups->count * size);
	free(groups->tuples);
	groups->tuples = tuples;
}

/* For a tuple that will soon be sought. A large index is in no cache. */
static inline void prefetch_slot(const struct groups *groups, const uint32_t *tuple, size_t width)
{
	__builtin_prefetch(&groups->slots[hash_of(tuple, width) & slot_mask(groups)], 1);
}

__attribute__((always_inline)) static inline void fill_slots(struct groups *groups, size_t width)
{
	enum { AHEAD = 64 };
	const uint32_t mask = slot_mask(groups);

	for (size_t group = 0; group < groups->count; group++) {
		const uint32_t *tuple = groups->tuples + group * width;
		uint32_t hash = hash_of(tuple, width);
		size_t slot = hash & mask;

		prefetch_slot(groups, tuple + MIN(AHEAD, groups->count - 1 - group) * width, width);
		while (groups->slots[slot] != 0)
			slot = next_slot(groups, slot);
		groups->slots[slot] = (hash & ~mask) + (uint32_t)group + 1;
	}
}

static void enlarge(struct groups *groups)
{
	if (groups->slot_count > UINT32_MAX)
		die("more than %zu groups", groups->count);
	groups->slot_count = groups->slot_count ? 2 * groups->slot_count : 64;
	free(groups->slots);
	move_tuples(groups, groups->slot_count / 2);
	groups->slots = allocate_large(groups->slot_count * sizeof *groups->slots);
	memset(groups->slots, 0, groups->slot_count * sizeof *groups->slots);
	if (groups->width == USUAL_WIDTH)
		fill_slots(groups, USUAL_WIDTH);
	else
		fill_slots(groups, groups->width);
}

__attribute__((always_inline)) static inline size_t search(struct groups *groups,
                                                           const uint32_t *tuple, size_t width)
{
	if (groups->count == groups->slot_count / 2)
		enlarge(groups);
	uint32_t hash = hash_of(tuple, width), tag = hash & ~slot_mask(groups);
	size_t slot = hash & slot_mask(groups);
	for (; groups->slots[slot] != 0; slot = next_slot(groups, slot)) {
		uint32_t group = groups->slots[slot] - tag - 1; /* too large under another tag */

		if (group < groups->count &&
		    tuples_equal(groups->tuples + group * width, tuple, width))
			return group;
	}
	for (size_t i = 0; i < width; i++)
		groups->tuples[groups->count * width + i] = tuple[i];
	groups->slots[slot] = tag + (uint32_t)groups->count + 1;
	return groups->count++;
}

size_t groups_search(struct groups *groups)
{
	return search(groups, groups->tuple, groups->width);
}

size_t groups_import(struct groups *groups, const struct groups *others, size_t group)
{
	for (size_t i = 0; i < groups->width; i++)
		groups_set_key(groups, i, groups_key(others, group, i));
	return groups_find(groups);
}

void groups_close(struct groups *groups)
{
	free(groups->slots);
	groups->slots = NULL;
}

/* What each of the others' keys in one column is numbered here. */
static uint32_t *renumber(struct dictionary *keys, const struct dictionary *others)
{
	uint32_t *numbers = allocate(others->count, sizeof *numbers);

	for (size_t i = 0; i < others->count; i++)
		numbers[i] = (uint32_t)dictionary_add(keys, dictionary_key(others, i));
	return numbers;
}

uint32_t *groups_import_all(struct groups *groups, const struct groups *others)
{
	enum { IMPORT_BATCH = 1024 };
	size_t width = groups->width;

	if (width == 1) {
		uint32_t *places = renumber(groups->columns, others->columns);

		groups->count = groups->columns->count;
		return places;
	}
	uint32_t **numbers = allocate(width, sizeof *numbers),
		 **keys = allocate(width, sizeof *keys);
	uint32_t *places = allocate(others->count, sizeof *places);
	for (size_t i = 0; i < width; i++) {
		numbers[i] = renumber(&groups->columns[i], &others->columns[i]);
		keys[i] = allocate(IMPORT_BATCH, sizeof *keys[i]);
	}
	for (size_t first = 0; first < others->count; first += IMPORT_BATCH) {
		size_t count = MIN(IMPORT_BATCH, others->count - first);

		for (size_t i = 0; i < width; i++)
			for (size_t row = 0; row < count; row++)
				keys[i][row] =
					numbers[i][others->tuples[(first + row) * width + i]];
		groups_find_many(groups, (const uint32_t *const *)keys, count, places + first);
	}
	for (size_t i = 0; i < width; i++) {
		free(numbers[i]);
		free(keys[i]);
	}
	free(numbers);
	free(keys);
	return places;
}

/* Whether a group is that of row `row`. */
static inline bool has_keys(const uint32_t *tuple, const uint32_t *const *keys, size_t row,
                            size_t width)
{
	uint32_t difference = 0;

	for (size_t i = 0; i < width; i++)
		difference |= tuple[i] ^ keys[i][row];
	return difference == 0;
}

static inline const uint32_t *tuple_of(struct groups *groups, const uint32_t *const *keys,
                                       size_t row, size_t width)
{
	for (size_t i = 0; i < width; i++)
		groups->tuple[i] = keys[i][row];
	return groups->tuple;
}

__attribute__((always_inline)) static inline void find_many(struct groups *groups,
                                                            const uint32_t *const *keys,
                                                            size_t count, uint32_t *found,
                                                            size_t width)
{
	size_t last = groups->last, fetched = groups->slot_count > CACHED_SLOTS ? 0 : count;

	for (size_t row = 0; row < count; row++) {
		if (last + 1 < groups->count &&
		    has_keys(groups->tuples + (last + 1) * width, keys, row, width)) {
			last++;
		} else if (last >= groups->count ||
		           !has_keys(groups->tuples + last * width, keys, row, width)) {
			for (fetched = MAX(fetched, row); fetched < count; fetched++)
				prefetch_slot(groups, tuple_of(groups, keys, fetched, width),
				              width);
			last = search(groups, tuple_of(groups, keys, row, width), width);
		}
		found[row] = (uint32_t)last;
	}
	groups->last = last;
}

void groups_find_many(struct groups *groups, const uint32_t *const *keys, size_t count,
                      uint32_t *found)
{
	if (groups->width == 1) {
		memcpy(found, keys[0], count * sizeof *found);
		groups->count = groups->columns->count;
	} else if (groups->width == USUAL_WIDTH) {
		find_many(groups, keys, count, found, USUAL_WIDTH);
	} else {
		find_many(groups, keys, count, found, groups->width);
	}
}
