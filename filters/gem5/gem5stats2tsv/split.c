#include "filters/gem5/gem5stats2tsv/split.h"

#include "common/base/memory.h"
#include "common/base/pattern.h"
#include "common/base/report.h"
#include "common/extract/match.h"
#include "common/table/row.h"

struct splitter {
	struct matcher patterns;
	struct buffer cells, name, rest;
};

struct splitter *splitter_new(const struct strings *expressions)
{
	struct splitter *splitter = allocate(1, sizeof *splitter);

	splitter->patterns = matcher_compile("--split", expressions);
	for (size_t i = 0; i < expressions->count; i++)
		if (pattern_group_count(splitter->patterns.patterns[i]) == 0)
			die_usage("--split needs a named group, such as cpu(?<cpu>\\d+), not %s",
			          quote(text_of(expressions->items[i])).string);
	return splitter;
}

void splitter_free(void *argument)
{
	struct splitter *splitter = argument;

	matcher_free(&splitter->patterns);
	buffer_free(&splitter->cells);
	buffer_free(&splitter->name);
	buffer_free(&splitter->rest);
	free(splitter);
}

void splitter_columns(const struct splitter *splitter, struct strings *columns)
{
	for (size_t i = 0; i < splitter->patterns.count; i++) {
		const struct pattern *pattern = splitter->patterns.patterns[i];

		for (size_t group = 0; group < pattern_group_count(pattern); group++)
			strings_add(columns, pattern_group_name(pattern, group));
	}
}

static void cut_groups(struct splitter *splitter, struct pattern *pattern)
{
	struct text name = buffer_text(&splitter->name);
	bool matches = pattern_matches(pattern, name);
	const char *kept = name.data;

	splitter->rest.size = 0;
	for (size_t i = 0; i < pattern_group_count(pattern); i++) {
		struct text group = matches ? pattern_group(pattern, i) : (struct text){0};

		row_text(&splitter->cells, group);
		if (group.size == 0 || text_end(group) <= kept)
			continue; /* or it lies inside a group that is cut already */
		if (group.data > kept)
			buffer_add(&splitter->rest, text_between(kept, group.data));
		kept = text_end(group);
	}
	buffer_add(&splitter->rest, text_between(kept, text_end(name)));
	buffer_set(&splitter->name, buffer_text(&splitter->rest));
}

struct split splitter_apply(struct splitter *splitter, struct text name)
{
	splitter->cells.size = 0;
	buffer_set(&splitter->name, name);
	for (size_t i = 0; i < splitter->patterns.count; i++)
		cut_groups(splitter, splitter->patterns.patterns[i]);
	return (struct split){buffer_text(&splitter->cells), buffer_text(&splitter->name)};
}
