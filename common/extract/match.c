#include "common/extract/match.h"

#include "common/base/memory.h"
#include "common/base/pattern.h"

/* Past this many bytes of names we start again, so that memory does not follow the input. */
enum { MOST_REMEMBERED = 4 * 1024 * 1024 };

struct matcher matcher_compile(const char *option, const struct strings *expressions)
{
	struct matcher matcher = {.count = expressions->count};

	matcher.patterns = allocate(matcher.count, sizeof(struct pattern *));
	matcher.has_matched = allocate(matcher.count, sizeof *matcher.has_matched);
	for (size_t i = 0; i < matcher.count; i++)
		matcher.patterns[i] = pattern_compile(option, expressions->items[i]);
	return matcher;
}

void matcher_free(struct matcher *matcher)
{
	for (size_t i = 0; i < matcher->count; i++)
		pattern_free(matcher->patterns[i]);
	free(matcher->patterns);
	dictionary_free(&matcher->names);
	free(matcher->answers);
	free(matcher->has_matched);
}

bool matcher_learn(struct matcher *matcher, struct text name)
{
	bool accepted = false;

	for (size_t i = 0; i < matcher->count; i++)
		if (!(accepted && matcher->has_matched[i]) &&
		    pattern_matches(matcher->patterns[i], name))
			accepted = matcher->has_matched[i] = true;
	matcher->answers = grow(matcher->answers, &matcher->capacity, matcher->known + 1,
	                        sizeof *matcher->answers);
	matcher->answers[matcher->known++] = (struct answer){matcher->round, accepted};
	matcher->accepted += accepted;
	if (matcher->names.keys.size > MOST_REMEMBERED) {
		dictionary_free(&matcher->names);
		matcher->known = 0;
	}
	return accepted;
}

void matcher_check(const char *option, const struct strings *expressions)
{
	struct matcher trial = matcher_compile(option, expressions);

	matcher_free(&trial);
}
