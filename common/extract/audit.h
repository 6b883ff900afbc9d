/* The warnings that keep anything from going missing, or counting twice, in silence. */
#ifndef COMMON_EXTRACT_AUDIT_H
#define COMMON_EXTRACT_AUDIT_H

#include "common/extract/match.h"

/* Labels that do not tell inputs apart. Zeroed, it is ready. */
struct repeats {
	struct dictionary labels;
	bool warned_of_labels;
};

void repeats_check_labels(struct repeats *repeats, const char *name, struct text cells);

/* Leaves it ready. */
void repeats_free(struct repeats *repeats);

/* Patterns of --match that find nothing. Zeroed but for `patterns`, it is ready. */
struct misses {
	const struct strings *patterns;
	bool *has_matched;
	struct dictionary names; /* that were on offer */
	struct buffer held;      /* messages, each with its NUL, that one at the end may replace */
	bool is_prompt;          /* none is held */
	size_t blamed;           /* inputs so far */
};

/* False if the matcher was asked about no name in this round, and so is not the cause. */
bool misses_blame(struct misses *misses, const struct matcher *matcher, const char *input);

/* Some input has matched, so each that does not is worth a message of its own. */
void misses_release(struct misses *misses);

/* Takes in what one thread's matcher has seen. */
void misses_merge(struct misses *misses, const struct matcher *matcher);

/* Warns of each pattern that never matched in `inputs`, and frees all. */
void misses_finish(struct misses *misses, const char *inputs);

#endif
