/*
 * A dictionary's second index, for dictionary_find_many(). A slot holds a key of up to
 * SHORT_KEY_SIZE bytes itself, so a search reads one cache line where the main index needs three.
 * It is only a cache: it may lack any key. A zeroed one is empty and ready.
 */
#ifndef COMMON_BASE_SHORT_KEYS_H
#define COMMON_BASE_SHORT_KEYS_H

#include "common/base/text.h"

enum { SHORT_KEY_SIZE = 12, SHORT_KEYS_BATCH = 128 };

struct short_keys {
	struct short_slot *slots;
	size_t count, slot_count;
};

/*
 * Sets the numbers of up to SHORT_KEYS_BATCH padded keys. Lists in `missed` the indexes of those
 * that it lacks, and returns how many they are.
 */
size_t short_keys_find(const struct short_keys *index, const struct text *keys, size_t count,
                       uint32_t *numbers, uint8_t *missed);

/* The key is padded. One that is too long, or there already, is passed over. */
void short_keys_add(struct short_keys *index, struct text key, uint32_t number);

#endif
