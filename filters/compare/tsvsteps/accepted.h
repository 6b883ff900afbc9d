/* The steps that a team has accepted: a table with -x, and any of the columns that name a series.
 */
#ifndef TSVSTEPS_ACCEPTED_H
#define TSVSTEPS_ACCEPTED_H

#include "filters/compare/tsvsteps/nights.h"

struct acceptance {
	char *keys; /* cells, each followed by a tab; an empty one fits every series */
	char *x;
	const char *file;
	size_t line;
	bool was_used;
};

/* A zeroed list is empty. Nothing here is freed. */
struct accepted {
	struct acceptance *entries;
	size_t count, capacity;
};

/* Adds the rows of a file, which may be empty. Bad input ends the program. */
void accepted_read(struct accepted *accepted, const struct history *history, const char *path);

/* The night that an entry names in the series with those keys, or the next there is; or SIZE_MAX.
 */
size_t accepted_night(const struct acceptance *entry, struct text keys,
                      const struct history *history, const struct series *series,
                      const struct nights *nights);

/* An entry that fits no step is more likely mistyped than spare. */
void accepted_warn_of_unused(const struct accepted *accepted);

#endif
