/*
 * Where samples put their older values. Thousands of arrays that grow side by side would be copied
 * again and again, and would fault in a small page at a time. Shelves are of one size, never move,
 * and are cut from huge pages.
 */
#ifndef TSVAGG_SHELVES_H
#define TSVAGG_SHELVES_H

#include <stddef.h>
#include <stdint.h>

/*
 * Arrays of this size lie nine cache lines apart. Were that a power of two, the ends of arrays that
 * fill in step would crowd into a few of the cache's sets.
 */
enum { SHELF_VALUES = 70 };

/* A list of them is a ring, known by its last shelf. NULL is the empty list. */
struct shelf {
	struct shelf *next;
	uint32_t total; /* of the values in the list, if this is its last shelf */
	uint16_t count;
	int16_t exponent;
	int64_t values[SHELF_VALUES];
};

static inline size_t shelves_total(const struct shelf *list)
{
	return list ? list->total : 0;
}

/* The shelf after `shelf`, or the first one if that is NULL. NULL at the end. */
static inline struct shelf *shelves_next(const struct shelf *list, const struct shelf *shelf)
{
	return shelf == list ? NULL : (shelf ? shelf : list)->next;
}

/* A list of one shelf, with a copy of up to SHELF_VALUES values. */
struct shelf *shelves_new(const int64_t *values, size_t count, int exponent);

/* Makes one list of two. `later` must not be empty. */
struct shelf *shelves_join(struct shelf *list, struct shelf *later);

/* Keeps the shelves for this thread to use again. */
void shelves_free(struct shelf *list);

#endif
