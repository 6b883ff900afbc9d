/* Whether a name matches any of several patterns. Names recur, so the answers are remembered. */
#ifndef COMMON_EXTRACT_MATCH_H
#define COMMON_EXTRACT_MATCH_H

#include "common/base/dictionary.h"
#include "common/base/options.h"

/* A zeroed matcher has no patterns, and accepts every name. Each thread needs its own. */
struct matcher {
	struct pattern **patterns;
	size_t count;
	struct dictionary names;
	struct buffer answers; /* a byte for each name */
};

struct matcher matcher_compile(const char *option, const struct strings *expressions);
void matcher_free(struct matcher *matcher);

bool matcher_learn(struct matcher *matcher, struct text name);

static inline bool matcher_accepts(struct matcher *matcher, struct text name)
{
	if (matcher->count == 0)
		return true;
	size_t number = dictionary_add_next(&matcher->names, name);
	return number < matcher->answers.size ? matcher->answers.data[number] != 0
	                                      : matcher_learn(matcher, name);
}

/* Reports a faulty pattern once, before threads each compile their own. */
void matcher_check(const char *option, const struct strings *expressions);

#endif
