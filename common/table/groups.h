/*
 * Groups, numbered in order of first appearance. Each key column has a dictionary of its own, and
 * a group is a tuple of their numbers: a million groups of long names then cost little.
 */
#ifndef COMMON_TABLE_GROUPS_H
#define COMMON_TABLE_GROUPS_H

#include "common/base/dictionary.h"

struct groups {
	size_t width, count;
	struct dictionary *columns;
	uint32_t *tuple;             /* of the group to find */
	const uint32_t **tuple_keys; /* the same, as groups_find_many() takes a row */

	/* Unless there is just one column. */
	uint32_t *tuples; /* of every group */
	uint32_t *slots;  /* a group's number plus one, under the top of its hash; 0 when free */
	size_t slot_count, last;

	/* With two columns of few keys, a cache that needs no hash: each pair's group plus one. */
	uint32_t *grid;
	size_t grid_rows, grid_columns;
};

void groups_init(struct groups *groups, size_t width);
void groups_free(struct groups *groups);

/* To find a group, or add it: set each of its keys, then call groups_find(). */
static inline void groups_set_key(struct groups *groups, size_t column, struct text key)
{
	groups->tuple[column] = (uint32_t)dictionary_add_next(&groups->columns[column], key);
}

static inline bool tuples_equal(const uint32_t *a, const uint32_t *b, size_t width)
{
	uint32_t difference = 0;

	for (size_t i = 0; i < width; i++)
		difference |= a[i] ^ b[i];
	return difference == 0;
}

static inline bool groups_is_sought(const struct groups *groups, size_t group)
{
	return tuples_equal(groups->tuples + group * groups->width, groups->tuple, groups->width);
}

size_t groups_search(struct groups *groups);

static inline size_t groups_find(struct groups *groups)
{
	if (groups->width == 1) {
		groups->count = groups->columns->count;
		return groups->tuple[0];
	}
	if (groups->last + 1 < groups->count && groups_is_sought(groups, groups->last + 1))
		return ++groups->last;
	if (groups->last < groups->count && groups_is_sought(groups, groups->last))
		return groups->last;
	return groups->last = groups_search(groups);
}

/* groups_find() for `count` rows. keys[column][row] is a key's number in `columns[column]`. */
void groups_find_many(struct groups *groups, const uint32_t *const *keys, size_t count,
                      uint32_t *found);

/* Frees the index. After that the groups can be read, but not found or added to. */
void groups_close(struct groups *groups);

/* The number that a group's key has in `columns[column]`. */
static inline size_t groups_key_number(const struct groups *groups, size_t group, size_t column)
{
	return groups->width == 1 ? group : groups->tuples[group * groups->width + column];
}

/* It is padded. */
static inline struct text groups_key(const struct groups *groups, size_t group, size_t column)
{
	return dictionary_key(&groups->columns[column], groups_key_number(groups, group, column));
}

/* Appends a group's keys as cells. It is quickest when the groups are taken in order. */
void groups_write_keys(const struct groups *groups, size_t group, struct buffer *row);

/* Finds or adds the group that has the first keys of one of `others`. */
size_t groups_import(struct groups *groups, const struct groups *others, size_t group);

/* The same for all of `others`, of equal width. The caller frees their numbers in `groups`. */
uint32_t *groups_import_all(struct groups *groups, const struct groups *others);

#endif
