#include "common/extract/match.h"

#include "common/base/memory.h"
#include "common/base/pattern.h"

/* Past this many bytes of names we start again, so that memory does not follow the input. */
enum { MOST_REMEMBERED = 4 * 1024 * 1024 };

struct matcher matcher_compile(const char *option, const struct strings *expressions)
{
	struct matcher matcher = {.count = expressions->count};

	matcher.patterns = allocate(matcher.count, sizeof(struct pattern *));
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
	buffer_free(&matcher->answers);
}

bool matcher_learn(struct matcher *matcher, struct text name)
{
	bool accepted = false;

	for (size_t i = 0; i < matcher->count && !accepted; i++)
		accepted = pattern_matches(matcher->patterns[i], name);
	buffer_add_byte(&matcher->answers, (char)accepted);
	if (matcher->names.keys.size > MOST_REMEMBERED) {
		dictionary_free(&matcher->names);
		matcher->answers.size = 0;
	}
	return accepted;
}

void matcher_check(const char *option, const struct strings *expressions)
{
	struct matcher trial = matcher_compile(option, expressions);

	matcher_free(&trial);
}
