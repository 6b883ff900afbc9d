/* The files that one call has read, so that none is counted twice in silence. */
#ifndef COMMON_TABLE_VISITS_H
#define COMMON_TABLE_VISITS_H

#include "common/base/dictionary.h"
#include "common/io/input.h"

/* A zeroed one is empty and ready. */
struct visits {
	struct dictionary files; /* by identity, and by name less any suffix of compression */
	char **names;            /* under which each first came */
	size_t capacity;
	struct buffer key;
};

/*
 * False, with a warning, if this file came before under any name: the caller passes over it. One
 * that seems to be a compressed copy of an earlier one, or its original, gets a failure.
 */
bool visits_is_new(struct visits *visits, struct input *input);

/*
 * The same in two steps, among the files of one `scope`. The first gives the earlier name, or NULL.
 */
const char *visits_find(struct visits *visits, struct text scope, struct input *input);
void visits_warn(const struct input *input, const char *same);

void visits_free(struct visits *visits);

#endif
