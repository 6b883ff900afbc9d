/* What a team has accepted: a table with -x, and any of the columns that name a series. */
#ifndef TSVSTEPS_ACCEPTED_H
#define TSVSTEPS_ACCEPTED_H

#include "filters/compare/tsvsteps/nights.h"

struct acceptance {
	char *keys; /* cells, each followed by a tab; an empty one fits every series */
	char *x;
	size_t cell;   /* of the axis: that night or the next there is; DICTIONARY_ABSENT if none */
	bool is_ahead; /* it lies after the history's last night */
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

bool acceptance_fits(const struct acceptance *entry, struct text keys);

/* The night that it names in a series, or the next there is; else the count of nights. */
size_t acceptance_night(const struct acceptance *entry, const struct history *history,
                        const uint32_t *ages, const struct nights *nights);

/* Whether it names the night of that sample or a later one. `ages` are a calendar's. */
bool acceptance_follows(const struct acceptance *entry, const uint32_t *ages,
                        const struct sample *sample);

#endif
