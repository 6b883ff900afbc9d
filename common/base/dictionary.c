#include "common/base/dictionary.h"

#include <sys/param.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/base/short_keys.h"

enum { CACHED_KEYS = 1024 }; /* so many stay in the processor's cache */

/* Open addressing with linear probing, at most half full. */
struct dictionary_slot {
	uint32_t hash;
	uint32_t occupant; /* the key's number plus one; 0 when free */
};

static uint32_t hash_of(struct text key)
{
	return (uint32_t)XXH3_64bits(key.data, key.size);
}

/* The slot that holds `key`, or the free one where it belongs. */
static struct dictionary_slot *probe(const struct dictionary *dictionary, struct text key,
                                     uint32_t hash)
{
	for (size_t at = hash;; at++) {
		struct dictionary_slot *slot =
			&dictionary->slots[at & (dictionary->slot_count - 1)];

		if (slot->occupant == 0 ||
		    (slot->hash == hash &&
		     text_equal(dictionary_key(dictionary, slot->occupant - 1), key)))
			return slot;
	}
}

static void enlarge(struct dictionary *dictionary)
{
	size_t count = dictionary->slot_count ? 2 * dictionary->slot_count : 8;

	if (count > (size_t)UINT32_MAX + 1)
		die("more than %zu different keys", dictionary->count);
	struct dictionary_slot *slots = allocate(count, sizeof *slots);
	for (size_t i = 0; i < dictionary->slot_count; i++) {
		struct dictionary_slot slot = dictionary->slots[i];
		size_t at = slot.hash & (count - 1);

		if (slot.occupant == 0)
			continue;
		while (slots[at].occupant != 0)
			at = (at + 1) & (count - 1);
		slots[at] = slot;
	}
	free(dictionary->slots);
	dictionary->slots = slots;
	dictionary->slot_count = count;
	dictionary->entries =
		reallocate(dictionary->entries, count / 2, sizeof *dictionary->entries);
}

size_t dictionary_add(struct dictionary *dictionary, struct text key)
{
	uint32_t hash = hash_of(key), number = (uint32_t)dictionary->count;

	if (dictionary->count == dictionary->slot_count / 2)
		enlarge(dictionary);
	struct dictionary_slot *slot = probe(dictionary, key, hash);
	if (slot->occupant != 0)
		return slot->occupant - 1;
	*slot = (struct dictionary_slot){hash, number + 1};
	dictionary->entries[number] =
		(struct dictionary_entry){dictionary->keys.size, (uint32_t)key.size, number};
	buffer_reserve(&dictionary->keys, key.size); /* an empty key needs an address too */
	buffer_add(&dictionary->keys, key);
	return dictionary->count++;
}

uint32_t *dictionary_add_all(struct dictionary *dictionary, const struct dictionary *others)
{
	uint32_t *numbers = allocate(others->count, sizeof *numbers);

	for (size_t i = 0; i < others->count; i++)
		numbers[i] = (uint32_t)dictionary_add(dictionary, dictionary_key(others, i));
	return numbers;
}

size_t dictionary_learn(struct dictionary *dictionary, struct text key)
{
	uint32_t number = (uint32_t)dictionary_add(dictionary, key);

	dictionary->entries[dictionary->last].follower = number;
	return dictionary->last = number;
}

void dictionary_learn_order(struct dictionary *dictionary, const uint32_t *numbers, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		dictionary->entries[dictionary->last].follower = numbers[i];
		dictionary->last = numbers[i];
	}
}

size_t dictionary_find(const struct dictionary *dictionary, struct text key)
{
	uint32_t occupant = dictionary->count ? probe(dictionary, key, hash_of(key))->occupant : 0;

	return occupant != 0 ? occupant - 1 : DICTIONARY_ABSENT;
}

/* The first key that has this hash, which is nearly always the one sought. */
static inline uint32_t candidate_for(const struct dictionary_slot *slots, size_t mask,
                                     uint32_t hash)
{
	size_t at = hash & mask;

	while (__builtin_expect(slots[at].hash != hash, 0) && slots[at].occupant != 0)
		at = (at + 1) & mask;
	return slots[at].occupant - 1;
}

/* dictionary_find() for the keys at some indexes. Each loop fetches what the next one reads. */
__attribute__((flatten)) static void find_in_steps(const struct dictionary *dictionary,
                                                   const struct text *keys, const uint8_t *indexes,
                                                   size_t count, uint32_t *numbers)
{
	const struct dictionary known = *dictionary; /* which the compiler can keep in registers */
	const size_t mask = known.slot_count - 1;
	uint32_t found[SHORT_KEYS_BATCH];

	for (size_t i = 0; i < count; i++) {
		found[i] = hash_of(keys[indexes[i]]);
		__builtin_prefetch(&known.slots[found[i] & mask]);
	}
	for (size_t i = 0; i < count; i++)
		if ((found[i] = candidate_for(known.slots, mask, found[i])) != DICTIONARY_NONE)
			__builtin_prefetch(&known.entries[found[i]]);
	for (size_t i = 0; known.count > CACHED_KEYS && i < count; i++)
		if (found[i] != DICTIONARY_NONE) {
			__builtin_prefetch(dictionary_key(&known, found[i]).data);
			__builtin_prefetch(text_end(dictionary_key(&known, found[i])));
		}
	for (size_t i = 0; i < count; i++) {
		struct text key = keys[indexes[i]];
		bool is_right = found[i] == DICTIONARY_NONE ||
		                text_equal(dictionary_key(&known, found[i]), key);

		numbers[indexes[i]] =
			is_right ? found[i] : (uint32_t)dictionary_find(dictionary, key);
	}
}

bool dictionary_find_many(struct dictionary *dictionary, const struct text *keys, size_t count,
                          uint32_t *numbers)
{
	bool has_all = true;

	if (dictionary->slot_count == 0)
		enlarge(dictionary);
	if (!dictionary->short_keys)
		dictionary->short_keys = allocate(1, sizeof *dictionary->short_keys);
	for (size_t size; (size = MIN(count, SHORT_KEYS_BATCH)) > 0;
	     keys += size, numbers += size, count -= size) {
		uint8_t missed[SHORT_KEYS_BATCH];
		size_t misses =
			short_keys_find(dictionary->short_keys, keys, size, numbers, missed);

		find_in_steps(dictionary, keys, missed, misses, numbers);
		for (const uint8_t *at = missed; at < missed + misses; at++)
			if (numbers[*at] == DICTIONARY_NONE)
				has_all = false;
			else if (keys[*at].size <= SHORT_KEY_SIZE)
				short_keys_add(dictionary->short_keys, keys[*at], numbers[*at]);
	}
	return has_all;
}

void dictionary_free(struct dictionary *dictionary)
{
	buffer_free(&dictionary->keys);
	free(dictionary->entries);
	if (dictionary->short_keys)
		free(dictionary->short_keys->slots);
	free(dictionary->short_keys);
	free(dictionary->slots);
	*dictionary = (struct dictionary){0};
}
