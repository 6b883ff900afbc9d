/* Whether a name matches any of several patterns. Names recur, so the answers are remembered. */
#ifndef COMMON_EXTRACT_MATCH_H
#define COMMON_EXTRACT_MATCH_H

#include "common/base/dictionary.h"
#include "common/base/options.h"

struct answer {
	uint32_t round; /* in which it was last given */
	bool is_yes;
};

/* A zeroed matcher has no patterns, and accepts every name. Each thread needs its own. */
struct matcher {
	struct pattern **patterns;
	size_t count;
	struct dictionary names;
	struct answer *answers; /* for each name */
	size_t known, capacity;

	bool *has_matched; /* for each pattern */
	uint32_t round;    /* the caller counts its inputs here */
	size_t accepted;   /* how often it has said yes */
};

struct matcher matcher_compile(const char *option, const struct strings *expressions);
void matcher_free(struct matcher *matcher);

bool matcher_learn(struct matcher *matcher, struct text name);

static inline bool matcher_accepts(struct matcher *matcher, struct text name)
{
	if (matcher->count == 0)
		return true;
	size_t number = dictionary_add_next(&matcher->names, name);
	if (number >= matcher->known)
		return matcher_learn(matcher, name);
	struct answer *answer = &matcher->answers[number];
	answer->round = matcher->round;
	matcher->accepted += answer->is_yes;
	return answer->is_yes;
}

/* Reports a faulty pattern once, before threads each compile their own. */
void matcher_check(const char *option, const struct strings *expressions);

#endif
