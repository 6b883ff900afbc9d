/*
 * Groups, numbered in order of first appearance. Each key column has a dictionary of its own, and
 * a group is a tuple of their numbers: a million groups of long names then cost little.
 */
#ifndef TSVAGG_GROUPS_H
#define TSVAGG_GROUPS_H

#include "common/dictionary.h"

struct groups {
	size_t width;
	struct dictionary *columns;
	struct dictionary tuples; /* unless there is just one column */
	uint32_t *tuple;          /* of the group to find */
};

void groups_init(struct groups *groups, size_t width);
void groups_free(struct groups *groups);

static inline size_t groups_count(const struct groups *groups)
{
	return groups->width == 1 ? groups->columns->count : groups->tuples.count;
}

/* To find a group, or add it: set each of its keys, then call groups_find(). */
static inline void groups_set_key(struct groups *groups, size_t column, struct text key)
{
	groups->tuple[column] = (uint32_t)dictionary_add_next(&groups->columns[column], key);
}

static inline size_t groups_find(struct groups *groups)
{
	if (groups->width == 1)
		return groups->tuple[0];
	return dictionary_add_next(
		&groups->tuples,
		(struct text){(const char *)groups->tuple, groups->width * sizeof(uint32_t)});
}

/* It is padded. */
struct text groups_key(const struct groups *groups, size_t group, size_t column);

/* Finds or adds the group that has the first keys of one of `others`. */
size_t groups_import(struct groups *groups, const struct groups *others, size_t group);

#endif
