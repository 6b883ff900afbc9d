#include "common/base/dictionary.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "common/base/memory.h"
#include "common/base/report.h"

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

size_t dictionary_learn(struct dictionary *dictionary, struct text key)
{
	uint32_t number = (uint32_t)dictionary_add(dictionary, key);

	dictionary->entries[dictionary->last].follower = number;
	return dictionary->last = number;
}

size_t dictionary_find(const struct dictionary *dictionary, struct text key)
{
	uint32_t occupant = dictionary->count ? probe(dictionary, key, hash_of(key))->occupant : 0;

	return occupant != 0 ? occupant - 1 : DICTIONARY_ABSENT;
}

static int by_key(const void *a, const void *b, void *dictionary)
{
	return text_compare_names(dictionary_key(dictionary, *(const size_t *)a),
	                          dictionary_key(dictionary, *(const size_t *)b));
}

size_t *dictionary_order(const struct dictionary *dictionary)
{
	size_t *order = allocate(dictionary->count, sizeof *order);

	for (size_t i = 0; i < dictionary->count; i++)
		order[i] = i;
	qsort_r(order, dictionary->count, sizeof *order, by_key, (void *)dictionary);
	return order;
}

void dictionary_free(struct dictionary *dictionary)
{
	buffer_free(&dictionary->keys);
	free(dictionary->entries);
	free(dictionary->slots);
	*dictionary = (struct dictionary){0};
}
