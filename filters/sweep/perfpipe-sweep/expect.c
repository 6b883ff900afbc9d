#include "filters/sweep/perfpipe-sweep/expect.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/table.h"

/* The columns that both tables have. */
struct shared {
	size_t *expected, *joined;
	size_t count;
};

static struct shared share_columns(const struct table *expected, struct table *joined)
{
	struct shared shared = {allocate(expected->width, sizeof(size_t)),
	                        allocate(expected->width, sizeof(size_t))};

	for (size_t i = 0; i < expected->width; i++) {
		char *name = text_copy(table_name(expected, i));
		size_t column = table_find(joined, name);

		if (column != TABLE_ABSENT) {
			shared.expected[shared.count] = i;
			shared.joined[shared.count++] = column;
		} else if (expected->width > 1) {
			warn("%s: %s has no column %s, so that is not checked",
			     expected->input.name, joined->input.name, quote(text_of(name)).string);
		}
		free(name);
	}
	return shared;
}

static void name_missing_row(struct table *expected, struct shared shared)
{
	struct buffer cells = {0};

	for (size_t i = 0; i < shared.count; i++) {
		struct text name = table_name(expected, shared.expected[i]);
		struct text cell = table_key(expected, shared.expected[i]);

		buffer_printf(&cells, " %.*s=%.*s", (int)name.size, name.data, (int)cell.size,
		              cell.data);
	}
	input_warn(&expected->input, "this run is missing:%s", buffer_string(&cells));
	buffer_free(&cells);
}

static void check_labels(struct table *expected, struct table *joined, struct shared shared)
{
	struct dictionary present = {0};
	struct buffer key = {0};

	while (table_next(joined)) {
		table_join_keys(joined, shared.joined, shared.count, &key);
		dictionary_add_next(&present, buffer_text(&key));
	}
	while (table_next(expected)) {
		table_join_keys(expected, shared.expected, shared.count, &key);
		if (dictionary_find(&present, buffer_text(&key)) == DICTIONARY_ABSENT)
			name_missing_row(expected, shared);
	}
	buffer_free(&key);
	dictionary_free(&present);
}

/* Adds every stretch of whole names in the path. */
static void add_stretches(struct dictionary *stretches, const char *path)
{
	for (const char *start = path; *start; start++) {
		if (start > path && start[-1] != '/')
			continue;
		for (const char *end = start + 1; end[-1]; end++)
			if (*end == '/' || *end == '\0')
				dictionary_add(stretches, text_between(start, end));
	}
}

static void check_path(struct table *expected, const struct dictionary *stretches, struct text path)
{
	text_take(&path, "./");
	path.size -= text_ends(path, "/");
	if (dictionary_find(stretches, path) == DICTIONARY_ABSENT)
		input_warn(&expected->input, "this run is missing: %.*s", (int)path.size,
		           path.data);
}

/* A list may have no header. A column's name seldom has a slash or a digit. */
static bool looks_like_run(struct text name)
{
	for (size_t i = 0; i < name.size; i++)
		if (name.data[i] == '/' || is_digit(name.data[i]))
			return true;
	return false;
}

static void check_paths(struct table *expected, struct runs runs)
{
	struct dictionary stretches = {0};

	for (size_t i = 0; i < runs.count; i++)
		add_stretches(&stretches, runs.items[i].path);
	if (looks_like_run(table_name(expected, 0)))
		check_path(expected, &stretches, table_name(expected, 0));
	while (table_next(expected))
		check_path(expected, &stretches, table_key(expected, 0));
	dictionary_free(&stretches);
}

void expect_check(const struct plan *plan)
{
	static const struct table_options as_saved = {.skip = -1},
					  strict = {.skip = -1, .strict = true};
	const char *paths[] = {plan->settings[PLAN_EXPECT], plan->settings[PLAN_JOINED]};
	struct table expected, joined;

	if (*paths[0] == '\0')
		return;
	table_open(&expected, &as_saved, (struct strings){&paths[0], 1});
	table_open(&joined, &strict, (struct strings){&paths[1], 1});
	struct shared shared = share_columns(&expected, &joined);
	if (shared.count > 0)
		check_labels(&expected, &joined, shared);
	else if (expected.width == 1)
		check_paths(&expected, plan->runs);
	else
		die("%s shares no column with %s; give EXTRACT those labels with -p", paths[0],
		    paths[1]);
	free(shared.expected);
	free(shared.joined);
	table_close(&expected);
	table_close(&joined);
}
