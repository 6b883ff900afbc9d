#include "common/base/short_keys.h"

#include "common/base/memory.h"

/*
 * Each collision is a mispredicted branch, so the index is kept nearly empty while it is small
 * enough to stay in the cache, and at most half full after that.
 */
enum { SPARSE_FACTOR = 32, CACHED_SLOTS = 8192, MOST_KEYS = 1 << 22 };

/* `tail` has the key's last four bytes, then its size plus one in four bits, then its number. */
struct short_slot {
	uint64_t head, tail;
};
enum { SIZE_SHIFT = 32, NUMBER_SHIFT = 36 };

static inline struct short_slot pack(struct text key)
{
	/* Read from SHORT_KEY_SIZE - N on, it has N bytes of ones and then zeros. */
	static const char ones[2 * SHORT_KEY_SIZE] =
		"\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";
	const char *mask = ones + SHORT_KEY_SIZE - key.size;
	uint64_t head, head_mask;
	uint32_t tail, tail_mask;

	memcpy(&head, key.data, sizeof head);
	memcpy(&head_mask, mask, sizeof head);
	memcpy(&tail, key.data + sizeof head, sizeof tail);
	memcpy(&tail_mask, mask + sizeof head, sizeof tail);
	uint64_t size = (uint64_t)(key.size + 1) << SIZE_SHIFT;
	return (struct short_slot){head & head_mask, (tail & tail_mask) | size};
}

static inline size_t hash_of(struct short_slot key)
{
	uint64_t mixed = (key.head ^ key.head >> 29) * UINT64_C(0x9e3779b97f4a7c15) + key.tail;

	return (size_t)((mixed ^ mixed >> 32) * UINT64_C(0xc2b2ae3d27d4eb4f) >> 40);
}

static inline bool holds(struct short_slot slot, struct short_slot key)
{
	return ((slot.head ^ key.head) | (slot.tail ^ key.tail) << (64 - NUMBER_SHIFT)) == 0;
}

/* The slot that holds `key`, or the free one where it belongs. */
static inline struct short_slot *probe(struct short_keys index, struct short_slot key, size_t hash)
{
	struct short_slot *slot = &index.slots[hash & (index.slot_count - 1)];

	while (__builtin_expect(!holds(*slot, key), 0) && slot->tail != 0)
		slot = &index.slots[++hash & (index.slot_count - 1)];
	return slot;
}

static void insert(struct short_keys *index, struct short_slot key, uint64_t number)
{
	struct short_slot *slot = probe(*index, key, hash_of(key));

	index->count += slot->tail == 0;
	*slot = (struct short_slot){key.head, key.tail | number << NUMBER_SHIFT};
}

static void enlarge(struct short_keys *index)
{
	struct short_keys old = *index;

	*index = (struct short_keys){.slot_count =
	                                     old.slot_count ? 2 * old.slot_count : SPARSE_FACTOR};
	index->slots = allocate_large(index->slot_count * sizeof *index->slots);
	memset(index->slots, 0, index->slot_count * sizeof *index->slots);
	for (size_t i = 0; i < old.slot_count; i++) {
		struct short_slot key = old.slots[i];
		uint64_t number = key.tail >> NUMBER_SHIFT;

		key.tail ^= number << NUMBER_SHIFT;
		if (key.tail != 0)
			insert(index, key, number);
	}
	free(old.slots);
}

void short_keys_add(struct short_keys *index, struct text key, uint32_t number)
{
	if (key.size > SHORT_KEY_SIZE || number >= MOST_KEYS)
		return;
	if (index->count * (index->slot_count < CACHED_SLOTS ? SPARSE_FACTOR : 2) >=
	    index->slot_count)
		enlarge(index);
	insert(index, pack(key), number);
}

/* Requests that come in a burst are dropped, so there is one for each search. */
__attribute__((always_inline)) static inline size_t find_each(const struct short_keys index,
                                                              const struct text *keys, size_t count,
                                                              uint32_t *numbers, uint8_t *missed,
                                                              size_t ahead)
{
	size_t misses = 0;

	for (size_t lead = 0; lead < count + ahead; lead++) {
		if (ahead > 0 && lead < count && keys[lead].size <= SHORT_KEY_SIZE) {
			size_t hash = hash_of(pack(keys[lead]));

			__builtin_prefetch(&index.slots[hash & (index.slot_count - 1)]);
			__builtin_prefetch(&index.slots[(hash + 1) & (index.slot_count - 1)]);
		}
		if (lead < ahead)
			continue;
		size_t row = lead - ahead;
		if (__builtin_expect(keys[row].size <= SHORT_KEY_SIZE, 1)) {
			struct short_slot key = pack(keys[row]);
			uint64_t tail = probe(index, key, hash_of(key))->tail;

			numbers[row] = (uint32_t)(tail >> NUMBER_SHIFT);
			if (__builtin_expect(tail != 0, 1))
				continue;
		}
		missed[misses++] = (uint8_t)row;
	}
	return misses;
}

size_t short_keys_find(const struct short_keys *index, const struct text *keys, size_t count,
                       uint32_t *numbers, uint8_t *missed)
{
	enum { AHEAD = 16 };

	if (index->slot_count > CACHED_SLOTS)
		return find_each(*index, keys, count, numbers, missed, AHEAD);
	if (index->count > 0)
		return find_each(*index, keys, count, numbers, missed, 0);
	for (size_t row = 0; row < count; row++)
		missed[row] = (uint8_t)row;
	return count;
}
