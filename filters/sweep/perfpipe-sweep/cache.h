/*
 * The folder where a sweep keeps its work. Each file is named by a hash of all that it was made
 * from, and gets that name only when it is whole. So a file that exists is up to date, and neither
 * a kill nor a second make can leave one that misleads.
 */
#ifndef PERFPIPE_SWEEP_CACHE_H
#define PERFPIPE_SWEEP_CACHE_H

#include "common/base/dictionary.h"

enum { KEY_DIGITS = 32 };

struct key {
	char digits[KEY_DIGITS + 1];
};

/* The hash of some text, and of a key followed by some text. */
struct key key_of(struct text text);
struct key key_extend(struct key key, struct text text);

/* False if `text` is not KEY_DIGITS hexadecimal digits. */
bool key_parse(struct text text, struct key *key);

static inline struct text key_text(const struct key *key)
{
	return (struct text){key->digits, KEY_DIGITS};
}

/* Like a struct quoted, it lives to the end of the statement. */
struct path {
	char string[4096];
};

struct path cache_path(const char *cache, struct key key);

/* A name for this process to write under, before cache_commit() makes it the file of `key`. */
struct path cache_draft(const char *cache, struct key key);
void cache_commit(const char *cache, const char *draft, struct key key);

void cache_create(const char *cache);
bool cache_has(const char *cache, struct key key);

/* Writes a whole file. */
void cache_put(const char *cache, struct key key, struct text content);

/* The names of all files and drafts. */
struct dictionary cache_list(const char *cache);

/* The whole of a file, or nothing if it is not there. */
struct text cache_map(const char *path);
void cache_unmap(struct text file);

/* Waits until no other make holds the lock, which lasts as long as this process. */
void cache_lock(const char *cache);

/*
 * Removes the files that `kept` does not name, and drafts that nobody is writing. What is newer
 * than the file of `plan` stays, since it may be a later make's.
 */
void cache_prune(const char *cache, const struct dictionary *kept, struct key plan);

/* Removes all that a sweep has put there. */
void cache_empty(const char *cache);

#endif
