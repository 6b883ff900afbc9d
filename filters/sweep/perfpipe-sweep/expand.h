/* Shell patterns, expanded with one stat for each file. Where they lead nowhere is noted. */
#ifndef PERFPIPE_SWEEP_EXPAND_H
#define PERFPIPE_SWEEP_EXPAND_H

#include <sys/stat.h>

#include "common/base/dictionary.h"

struct match {
	char *path;
	struct stat status; /* zeroed if there is no file to look at */
};

/* Zeroed, it is ready. */
struct expansion {
	struct match *matches;
	size_t count, capacity;

	/* Each folder that a wildcard matched in vain: its path and slash, NUL, what it lacks. */
	struct dictionary dead_ends;
};

/* Takes the next word off a list, in which a backslash protects a blank. False if none is left. */
bool expand_take_word(struct text *rest, struct text *word);

/*
 * Adds what `folder`, which is no pattern, followed by `word` matches, with each folder's
 * names in their order (see number/order.h). A word without wildcards counts even if there is no
 * such file, and so does a path that we may not look at or that leads through a link to nothing.
 */
void expand(struct expansion *expansion, struct text folder, struct text word);

/* Forgets the matches. */
void expansion_clear(struct expansion *expansion);
void expansion_free(struct expansion *expansion);

#endif
