/*
 * A set of texts, numbered from 0 in order of first appearance. Callers keep what they know of each
 * key in an array under that number. A zeroed dictionary is empty and ready.
 */
#ifndef COMMON_BASE_DICTIONARY_H
#define COMMON_BASE_DICTIONARY_H

#include "common/base/buffer.h"

#define DICTIONARY_ABSENT SIZE_MAX

struct dictionary_entry {
	size_t offset; /* into `keys` */
	uint32_t size;
	uint32_t follower; /* the key that was asked for after this one, last time */
};

struct dictionary {
	size_t count;

	struct buffer keys;
	struct dictionary_entry *entries;
	struct dictionary_slot *slots;
	size_t slot_count;
	struct short_keys *short_keys; /* NULL until dictionary_find_many() */
	uint32_t last;
};

/* The key of a number. It is padded, and valid until the next key is added. */
static inline struct text dictionary_key(const struct dictionary *dictionary, size_t number)
{
	const struct dictionary_entry *entry = &dictionary->entries[number];

	return (struct text){dictionary->keys.data + entry->offset, entry->size};
}

/* The number of `key`, which is copied in if it is new: then the result is the former count. */
size_t dictionary_add(struct dictionary *dictionary, struct text key);

/* Adds every key of `others`, and returns the number of each here. The caller frees those. */
uint32_t *dictionary_add_all(struct dictionary *dictionary, const struct dictionary *others);

/* Adds `key`; false if it was there already. */
static inline bool dictionary_add_new(struct dictionary *dictionary, struct text key)
{
	size_t count = dictionary->count;

	return dictionary_add(dictionary, key) == count;
}

/*
 * Tools repeat a key, or a cycle of keys. This tries the one that followed the previous key last
 * time, which needs no hash. If it is `key`, then `last` is now its number.
 */
static inline bool dictionary_guess(struct dictionary *dictionary, struct text key)
{
	if (dictionary->count == 0)
		return false;
	uint32_t guess = dictionary->entries[dictionary->last].follower;
	if (!text_equal(dictionary_key(dictionary, guess), key))
		return false;
	dictionary->last = guess;
	return true;
}

/* dictionary_add() after a wrong guess, which makes the next one better. */
size_t dictionary_learn(struct dictionary *dictionary, struct text key);

/* Improves the guesses with the numbers of a stream's keys that were found in another way. */
void dictionary_learn_order(struct dictionary *dictionary, const uint32_t *numbers, size_t count);

/* dictionary_add() for the keys of a stream. */
static inline size_t dictionary_add_next(struct dictionary *dictionary, struct text key)
{
	return dictionary_guess(dictionary, key) ? dictionary->last
	                                         : dictionary_learn(dictionary, key);
}

/* The number of `key`, or DICTIONARY_ABSENT. */
size_t dictionary_find(const struct dictionary *dictionary, struct text key);

/*
 * dictionary_find() for many padded keys at once, which is several times faster: their waits for
 * memory overlap. An absent key gets DICTIONARY_NONE. True if there is none such.
 */
#define DICTIONARY_NONE UINT32_MAX
bool dictionary_find_many(struct dictionary *dictionary, const struct text *keys, size_t count,
                          uint32_t *numbers);

/* Leaves the dictionary empty and ready. */
void dictionary_free(struct dictionary *dictionary);

#endif
