/*
 * The stats that a thread has met, numbered from 0, so that whatever follows from a name and a note
 * is worked out once. A name that comes with two notes is two stats. A zeroed catalog is ready.
 */
#ifndef GEM5STATS2TSV_CATALOG_H
#define GEM5STATS2TSV_CATALOG_H

#include "common/base/dictionary.h"
#include "filters/gem5/gem5stats2tsv/line.h"

struct known_stat {
	uint32_t follower;   /* the stat that came after it last time */
	uint32_t former;     /* the follower before that one */
	uint32_t ignored_in; /* the caller sets this to `round` if it wants no readings */
	uint32_t name_size;
	uint8_t gap;   /* the room that its numbers took in its last plain line */
	bool is_plain; /* the reader sets this if its lines need no more than plain.h does */
};

/* The value of a stat in one dump. */
struct reading {
	const char *value; /* padded */
	uint32_t size, stat;
	bool is_whole; /* it is digits alone */
};

struct catalog {
	struct known_stat *stats;
	uint32_t round;   /* the caller counts its inputs here, from 1 */
	uint32_t last;    /* the stat that was read last */
	bool is_last_new; /* so nothing is known of what follows it */
	size_t key_bytes;

	struct dictionary keys; /* each a name, a blank and a note */
	struct buffer scratch;
	size_t capacity;
};

/* The number of the stat that has just been read. */
uint32_t catalog_add(struct catalog *catalog, const struct stat_line *stat);

/* Expects the last stat's former follower next, and keeps the present one in reserve. */
static inline void catalog_guess_again(struct catalog *catalog)
{
	struct known_stat *last = &catalog->stats[catalog->last];
	uint32_t failed = last->follower;

	last->follower = last->former;
	last->former = failed;
}

/* Its name and note, which are valid until the next is added. */
static inline struct stat_line catalog_stat(const struct catalog *catalog, uint32_t number)
{
	struct text key = dictionary_key(&catalog->keys, number);
	size_t size = catalog->stats[number].name_size;

	return (struct stat_line){{key.data, size}, .note = text_after(key, size + 1)};
}

/* Leaves it empty and ready, with the same `round`. */
void catalog_free(struct catalog *catalog);

#endif
