#include "common/table/groups.h"

#include <sys/param.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/row.h"

/* Tuples of the usual width get loops of their own, unrolled. */
enum { USUAL_WIDTH = 2, MOST_IN_GRID = 1 << 16 };

/* A bucket is fetched so many tuples before it is searched. */
enum { AHEAD = 16 };

/*
 * The index is searched a bucket at a time, with no branch for each slot. A cache line has four
 * buckets, and an index of up to CACHED_SLOTS stays in the cache.
 */
enum { BUCKET = 4, LINE_SLOTS = 16, CACHED_SLOTS = 1 << 16, LEAP_FROM = 1 << 22 };

void groups_init(struct groups *groups, size_t width)
{
	*groups = (struct groups){.width = width,
	                          .columns = allocate(width, sizeof *groups->columns),
	                          .tuple = allocate(width, sizeof *groups->tuple),
	                          .tuple_keys = allocate(width, sizeof *groups->tuple_keys)};
	for (size_t i = 0; i < width; i++)
		groups->tuple_keys[i] = &groups->tuple[i];
}

void groups_free(struct groups *groups)
{
	for (size_t i = 0; i < groups->width; i++)
		dictionary_free(&groups->columns[i]);
	free(groups->tuples);
	free(groups->slots);
	free(groups->grid);
	free(groups->columns);
	free(groups->tuple);
	free((void *)groups->tuple_keys);
}

static inline uint64_t mix(uint64_t hash, uint32_t number)
{
	return ((hash ^ hash >> 32) + number) * UINT64_C(0x9e3779b97f4a7c15);
}

/* Tuples that differ a little in their last number come together, so they share a cache line. */
static inline uint32_t finish_hash(uint64_t hash, uint32_t last_number)
{
	enum { NEIGHBOURS = 8, LINE_BUCKETS = LINE_SLOTS / BUCKET };
	uint32_t neighbour = last_number % NEIGHBOURS;

	return (uint32_t)(mix(hash, last_number / NEIGHBOURS) >> 32) ^
	       (neighbour % LINE_BUCKETS * BUCKET) ^ (neighbour / LINE_BUCKETS << 31);
}

static inline uint32_t hash_of(const uint32_t *tuple, size_t width)
{
	uint64_t hash = 0;

	for (size_t i = 0; i + 1 < width; i++)
		hash = mix(hash, tuple[i]);
	return finish_hash(hash, width > 0 ? tuple[width - 1] : 0);
}

static uint32_t slot_mask(const struct groups *groups)
{
	return (uint32_t)(groups->slot_count - 1);
}

/* An index that is in no cache costs more to fill afresh than to search when it is fuller. */
static size_t most_groups(const struct groups *groups)
{
	return groups->slot_count > LEAP_FROM ? groups->slot_count / 4 * 3 : groups->slot_count / 2;
}

static void grow_tuples(struct groups *groups, size_t capacity)
{
	size_t size = groups->width * sizeof *groups->tuples;

	groups->tuples = reallocate(groups->tuples, capacity, size);
	ask_for_huge_pages(groups->tuples, capacity * size);
}

static inline uint32_t *first_bucket(const struct groups *groups, uint32_t hash)
{
	return groups->slots + (hash & slot_mask(groups)) / BUCKET * BUCKET;
}

/* The step is an odd number of buckets, so it reaches all, and passes over a line of neighbours. */
static inline uint32_t *next_bucket(const struct groups *groups, const uint32_t *bucket)
{
	return first_bucket(groups, (uint32_t)(bucket - groups->slots) + LINE_SLOTS + BUCKET);
}

/* A bucket fills from the front. */
static inline size_t slots_used(const uint32_t *bucket)
{
	return (size_t)(bucket[0] != 0) + (bucket[1] != 0) + (bucket[2] != 0) + (bucket[3] != 0);
}

static inline void occupy(const struct groups *groups, uint32_t *bucket, uint32_t hash,
                          size_t group)
{
	bucket[slots_used(bucket)] = (hash & ~slot_mask(groups)) + (uint32_t)group + 1;
}

__attribute__((always_inline)) static inline void fill_slots(const struct groups groups,
                                                             size_t width)
{
	uint32_t hashes[AHEAD];

	for (size_t lead = 0; lead < groups.count + AHEAD; lead++) {
		uint32_t *hash = &hashes[lead % AHEAD];

		if (lead >= AHEAD) {
			uint32_t *bucket = first_bucket(&groups, *hash);

			while (bucket[BUCKET - 1] != 0)
				bucket = next_bucket(&groups, bucket);
			occupy(&groups, bucket, *hash, lead - AHEAD);
		}
		if (lead < groups.count) {
			*hash = hash_of(groups.tuples + lead * width, width);
			__builtin_prefetch(first_bucket(&groups, *hash), 1);
		}
	}
}

/* Makes room for `wanted` groups. */
static void enlarge(struct groups *groups, size_t wanted)
{
	enum { LEAST_SLOTS = 64 };

	/* Filling an index that is in no cache is slow, so one size is left out on the way up. */
	while (most_groups(groups) < wanted)
		groups->slot_count = groups->slot_count == LEAP_FROM
		                             ? 4 * groups->slot_count
		                             : MAX(2 * groups->slot_count, LEAST_SLOTS);
	if (groups->slot_count - 1 > UINT32_MAX)
		die("more than %zu groups", groups->count);
	free(groups->slots);
	grow_tuples(groups, most_groups(groups));
	groups->slots = allocate_large(groups->slot_count * sizeof *groups->slots);
	memset(groups->slots, 0, groups->slot_count * sizeof *groups->slots);
	if (groups->width == USUAL_WIDTH)
		fill_slots(*groups, USUAL_WIDTH);
	else
		fill_slots(*groups, groups->width);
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

/* A bit for each slot of the bucket that has this tag. Under another, the number is too large. */
static inline unsigned slots_tagged(const uint32_t *bucket, uint32_t tag, uint32_t count)
{
	unsigned tagged = 0;

#pragma GCC unroll 4
	for (int i = 0; i < BUCKET; i++)
		tagged |= (unsigned)(bucket[i] - tag - 1 < count) << i;
	return tagged;
}

__attribute__((always_inline)) static inline size_t
search(struct groups *groups, const uint32_t *const *keys, size_t row, uint32_t hash, size_t width)
{
	if (groups->count == most_groups(groups))
		enlarge(groups, groups->count + 1);
	uint32_t tag = hash & ~slot_mask(groups), *bucket = first_bucket(groups, hash);
	for (;; bucket = next_bucket(groups, bucket)) {
		for (unsigned left = slots_tagged(bucket, tag, (uint32_t)groups->count); left != 0;
		     left &= left - 1) {
			size_t group = bucket[__builtin_ctz(left)] - tag - 1;

			if (has_keys(groups->tuples + group * width, keys, row, width))
				return group;
		}
		if (bucket[BUCKET - 1] == 0)
			break;
	}
	for (size_t i = 0; i < width; i++)
		groups->tuples[groups->count * width + i] = keys[i][row];
	occupy(groups, bucket, hash, groups->count);
	return groups->count++;
}

size_t groups_search(struct groups *groups)
{
	return search(groups, groups->tuple_keys, 0, hash_of(groups->tuple, groups->width),
	              groups->width);
}

void groups_write_keys(const struct groups *groups, size_t group, struct buffer *row)
{
	enum { CACHED_KEYS = 4096, SHORT_KEY = 16 };
	const size_t width = groups->width;

	if (width == 1) {
		row_padded_cell(row, dictionary_key(groups->columns, group));
		return;
	}
	struct buffer out = *row; /* which the compiler can keep in registers */
	for (size_t i = 0; i < width; i++) {
		const struct dictionary *column = &groups->columns[i];
		const uint32_t *number = groups->tuples + group * width + i;
		struct text key = dictionary_key(column, *number);

		if (column->count > CACHED_KEYS && group + AHEAD < groups->count) {
			const char *later = dictionary_key(column, number[AHEAD / 2 * width]).data;

			__builtin_prefetch(&column->entries[number[AHEAD * width]]);
			__builtin_prefetch(later);
			__builtin_prefetch(later + SHORT_KEY - 1);
		}
		if (key.size <= SHORT_KEY && out.capacity - out.size > SHORT_KEY) {
			memcpy(out.data + out.size, key.data, SHORT_KEY);
			row_close_cell(&out, out.data + out.size + key.size);
		} else {
			*row = out;
			row_padded_cell(row, key);
			out = *row;
		}
	}
	*row = out;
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

uint32_t *groups_import_all(struct groups *groups, const struct groups *others)
{
	enum { IMPORT_BATCH = 1024 };
	size_t width = groups->width;

	if (width == 1) {
		uint32_t *imported = dictionary_add_all(groups->columns, others->columns);

		groups->count = groups->columns->count;
		return imported;
	}
	uint32_t **numbers = allocate(width, sizeof *numbers),
		 **keys = allocate(width, sizeof *keys);
	uint32_t *imported = allocate(others->count, sizeof *imported);
	for (size_t i = 0; i < width; i++) {
		numbers[i] = dictionary_add_all(&groups->columns[i], &others->columns[i]);
		keys[i] = allocate(IMPORT_BATCH, sizeof *keys[i]);
	}
	for (size_t first = 0, known = groups->count; first < others->count;
	     first += IMPORT_BATCH) {
		size_t count = MIN(IMPORT_BATCH, others->count - first);

		/* If all were new so far, so will the rest be. Growing now moves fewer. */
		if (first == IMPORT_BATCH && groups->count == known + first &&
		    known + others->count > most_groups(groups))
			enlarge(groups, known + others->count);
		for (size_t i = 0; i < width; i++)
			for (size_t row = 0; row < count; row++)
				keys[i][row] =
					numbers[i][others->tuples[(first + row) * width + i]];
		groups_find_many(groups, (const uint32_t *const *)keys, count, imported + first);
	}
	for (size_t i = 0; i < width; i++) {
		free(numbers[i]);
		free(keys[i]);
	}
	free(numbers);
	free(keys);
	return imported;
}

/* Rows often repeat the group before, or go on to the next. Returns the first that does not. */
__attribute__((always_inline)) static inline size_t follow_order(struct groups *groups,
                                                                 const uint32_t *const *keys,
                                                                 size_t count, uint32_t *found,
                                                                 size_t width)
{
	size_t last = groups->last, row = 0;

	for (; row < count && last < groups->count; row++) {
		if (last + 1 < groups->count &&
		    has_keys(groups->tuples + (last + 1) * width, keys, row, width))
			last++;
		else if (!has_keys(groups->tuples + last * width, keys, row, width))
			break;
		found[row] = (uint32_t)last;
	}
	return row;
}

__attribute__((always_inline)) static inline void find_many(struct groups *groups,
                                                            const uint32_t *const *keys,
                                                            size_t count, uint32_t *found,
                                                            size_t width)
{
	const size_t first = follow_order(groups, keys, count, found, width);

	for (size_t row = first; row < count; row++) {
		uint64_t hash = 0;

		for (size_t i = 0; i + 1 < width; i++)
			hash = mix(hash, keys[i][row]);
		found[row] = finish_hash(hash, width > 0 ? keys[width - 1][row] : 0);
		if (groups->slot_count > CACHED_SLOTS && row < first + AHEAD)
			__builtin_prefetch(first_bucket(groups, found[row]), 1);
	}
	for (size_t row = first; row < count; row++) {
		if (groups->slot_count > CACHED_SLOTS && row + AHEAD < count)
			__builtin_prefetch(first_bucket(groups, found[row + AHEAD]), 1);
		found[row] = (uint32_t)search(groups, keys, row, found[row], width);
	}
	if (count > 0)
		groups->last = found[count - 1];
}

/* Readies the grid for the keys that there now are. False if they are too many for one. */
static bool fit_grid(struct groups *groups)
{
	size_t rows = groups->columns[0].count, columns = groups->columns[1].count;

	if (rows * columns > MOST_IN_GRID)
		return false;
	if (rows > groups->grid_rows || columns > groups->grid_columns) {
		free(groups->grid);
		groups->grid_rows = rows + rows / 4;
		groups->grid_columns = columns + columns / 4;
		groups->grid =
			allocate(groups->grid_rows * groups->grid_columns, sizeof *groups->grid);
	}
	return true;
}

static void find_in_grid(struct groups *groups, const uint32_t *const *keys, size_t count,
                         uint32_t *found)
{
	const uint32_t *first = keys[0], *second = keys[1];
	uint32_t *grid = groups->grid;
	const size_t columns = groups->grid_columns;

	for (size_t row = 0; row < count; row++) {
		uint32_t *cell = &grid[first[row] * columns + second[row]];

		if (__builtin_expect(*cell == 0, 0)) {
			groups->tuple[0] = first[row];
			groups->tuple[1] = second[row];
			*cell = (uint32_t)groups_search(groups) + 1;
		}
		found[row] = *cell - 1;
	}
}

void groups_find_many(struct groups *groups, const uint32_t *const *keys, size_t count,
                      uint32_t *found)
{
	if (groups->width == 1) {
		memcpy(found, keys[0], count * sizeof *found);
		groups->count = groups->columns->count;
	} else if (groups->width != USUAL_WIDTH) {
		find_many(groups, keys, count, found, groups->width);
	} else if (fit_grid(groups)) {
		find_in_grid(groups, keys, count, found);
	} else {
		find_many(groups, keys, count, found, USUAL_WIDTH);
	}
}
