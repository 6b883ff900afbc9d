/* A plan is lines of cells: NAME VALUE for each setting, KEY PATH [FILE] for each run, end SIZE. */
#include "filters/sweep/perfpipe-sweep/plan.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/row.h"

static const char *const setting_names[PLAN_SETTINGS] = {"extract", "reduce", "joined",
                                                         "reduced", "watch",  "expect"};

struct run *plan_add_run(struct plan *plan, struct text path, struct key part)
{
	struct runs *runs = &plan->runs;

	runs->items = grow(runs->items, &plan->capacity, runs->count + 1, sizeof *runs->items);
	runs->items[runs->count++] = (struct run){text_copy(path), part};
	return &runs->items[runs->count - 1];
}

static void add_line(struct buffer *text, const char *name, const char *value)
{
	row_string(text, name);
	row_string(text, value);
	row_end(text);
}

void plan_format(const struct plan *plan, struct buffer *text)
{
	for (int i = 0; i < PLAN_SETTINGS; i++)
		add_line(text, setting_names[i], plan->settings[i]);
	for (size_t i = 0; i < plan->runs.count; i++) {
		const struct run *run = &plan->runs.items[i];

		row_string(text, run->part.digits);
		row_string(text, run->path);
		if (run->file > 0)
			row_unsigned(text, run->file);
		row_end(text);
	}
	buffer_printf(text, "end\t%llu\n", (unsigned long long)plan->size);
}

bool plan_parse(struct plan *plan, struct input *input)
{
	struct buffer scratch = {0};
	struct key part;
	bool ended = false;
	int settings = 0;

	for (struct text line; !ended && input_line(input, &line);) {
		struct text name = text_cut(&line, '\t');
		struct text value = cell_unescape(text_cut(&line, '\t'), &scratch);

		if (settings < PLAN_SETTINGS && text_is(name, setting_names[settings]))
			plan->settings[settings++] = text_copy(value);
		else if (settings == PLAN_SETTINGS && key_parse(name, &part))
			text_to_unsigned(line, &plan_add_run(plan, value, part)->file);
		else if (settings == PLAN_SETTINGS && text_is(name, "end") &&
		         text_to_unsigned(value, &plan->size))
			ended = true;
		else
			break;
	}
	buffer_free(&scratch);
	return ended || input_fail(input, "this is not a whole plan; run make again");
}

void plan_save(struct plan *plan)
{
	struct buffer text = {0};

	plan_format(plan, &text);
	plan->key = key_of(buffer_text(&text));
	cache_put(plan->cache, plan->key, buffer_text(&text));
	buffer_free(&text);
}

void plan_load(struct plan *plan, const char *cache, struct key key)
{
	struct path path = cache_path(cache, key);
	struct input input;

	*plan = (struct plan){.cache = cache, .key = key};
	if (!cache_has(cache, key))
		die("%s: the plan is gone, as a later make or a clean removes it; run make again",
		    path.string);
	input_open(&input, path.string);
	plan_parse(plan, &input);
	input_finish(&input);
}

void plan_free(struct plan *plan)
{
	for (int i = 0; i < PLAN_SETTINGS; i++)
		free(plan->settings[i]);
	for (size_t i = 0; i < plan->runs.count; i++)
		free(plan->runs.items[i].path);
	free(plan->runs.items);
}

bool plan_has_repeats(const struct plan *plan)
{
	for (size_t i = 0; i < plan->runs.count; i++)
		if (plan->runs.items[i].file > 0)
			return true;
	return false;
}

struct key runs_key(struct runs runs)
{
	struct buffer keys = {0};

	for (size_t i = 0; i < runs.count; i++) {
		buffer_add(&keys, key_text(&runs.items[i].part));
		buffer_add_string(&keys, runs.items[i].file > 0 ? "+" : "");
	}
	struct key key = key_of(buffer_text(&keys));
	buffer_free(&keys);
	return key;
}
