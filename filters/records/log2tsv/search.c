#include "filters/records/log2tsv/search.h"

#include "common/base/memory.h"

/* What looks at the subject's ends or past a match, or never gives back a line end that it took. */
static const char *const bound_to_line[] = {"\\A", "\\Z", "\\z",  "\\G",  "\\K", "\\R", "\\X",
                                            "(?=", "(?!", "(?<=", "(?<!", "(?>", "(?(", "(*",
                                            "-m",  "(?^", "++",   "*+",   "?+",  "}+"};

static bool suits_blocks(const char *expression)
{
	for (size_t i = 0; i < COUNT_OF(bound_to_line); i++)
		if (strstr(expression, bound_to_line[i]))
			return false;
	return true;
}

struct search search_compile(const char *option, const char *expression)
{
	return (struct search){pattern_compile(option, expression),
	                       suits_blocks(expression) ? pattern_compile_lines(option, expression)
	                                                : NULL};
}

void search_free(struct search *search)
{
	pattern_free(search->in_line);
	pattern_free(search->in_block);
}

static void run_ahead(struct search *search, const char *from)
{
	search->ahead = pattern_find(search->in_block, (size_t)(from - search->block.data))
	                        ? pattern_capture(search->in_block, 0)
	                        : text_after(search->block, search->block.size);
}

void search_enter(struct search *search, struct text block)
{
	if (!search->in_block)
		return;
	search->block = block;
	search->ahead.data = NULL;
}

void search_leave(struct search *search)
{
	search->block.data = NULL;
}

const char *search_ahead(struct search *search, const char *from)
{
	if (!search->block.data)
		return from;
	if (!search->ahead.data)
		pattern_start(search->in_block, search->block);
	if (!search->ahead.data || search->ahead.data < from)
		run_ahead(search, from);
	return search->ahead.data;
}

/* A match in the block that stays inside one line is the one that the line alone would give. */
const struct pattern *search_line(struct search *search, struct text line)
{
	if (search->block.data) {
		if (search_ahead(search, line.data) > text_end(line))
			return NULL;
		if (text_end(search->ahead) <= text_end(line))
			return search->in_block;
	}
	return pattern_matches(search->in_line, line) ? search->in_line : NULL;
}

const struct pattern *search_again(struct search *search, struct text line,
                                   const struct pattern *previous)
{
	struct text last = pattern_capture(previous, 0);

	if (last.size == 0 || text_end(last) == text_end(line))
		return NULL;
	if (previous == search->in_block) {
		run_ahead(search, text_end(last));
		if (search->ahead.data >= text_end(line))
			return NULL;
		if (text_end(search->ahead) <= text_end(line))
			return search->ahead.size > 0 ? search->in_block : NULL;
		pattern_start(search->in_line, line);
	}
	bool found = pattern_find(search->in_line, (size_t)(text_end(last) - line.data));
	return found && pattern_capture(search->in_line, 0).size > 0 ? search->in_line : NULL;
}
