/*
 * timemory's JSON: under "timemory", each component has its regions as a flat list for each rank,
 * as a tree, or both. Where a component has several events, each number is a list of them.
 */
#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/format/json/document.h"
#include "common/number/format.h"
#include "filters/counters/omnitrace2tsv/timemory.h"

struct reader {
	struct timemory *profile;
	struct json json;
	const struct json_value *component;
	const struct json_value *type, *description, *unit;
	struct buffer metric;
};

static const struct json_value *member(const struct reader *reader, const struct json_value *object,
                                       const char *key)
{
	return json_member(&reader->json, object, key);
}

static struct text text_of_member(const struct reader *reader, const struct json_value *object,
                                  const char *key)
{
	return json_text(&reader->json, member(reader, object, key));
}

/* A list may be an object: that is how a fixed array or a pair is written. */
static bool is_list(const struct json_value *value)
{
	return value && (value->kind == JSON_ARRAY || value->kind == JSON_OBJECT);
}

/* Walks the lists that have an item for each event. A scalar stands for every item. */
struct cursor {
	const struct json_value *list, *item;
};

static struct cursor cursor_at(const struct json_value *list)
{
	return (struct cursor){list, is_list(list) ? json_next(list, NULL) : list};
}

static struct text cursor_take(const struct reader *reader, struct cursor *cursor)
{
	struct text text = json_text(&reader->json, cursor->item);

	if (cursor->item && is_list(cursor->list))
		cursor->item = json_next(cursor->list, cursor->item);
	return text_is(text, "null") ? text_of("") : text;
}

/* The list that names the events, or NULL. */
static const struct json_value *find_names(const struct reader *reader,
                                           const struct json_value *entry)
{
	const struct json_value *const lists[] = {reader->type, member(reader, entry, "events"),
	                                          reader->description};

	for (size_t i = 0; i < COUNT_OF(lists); i++) {
		struct text first = json_text(&reader->json, json_next(lists[i], NULL));

		/* Old versions list PAPI's codes as the events. */
		if (first.size > 0 && first.data[0] != '-' && !is_digit(first.data[0]))
			return lists[i];
	}
	return NULL;
}

/* The component's own name, with the index if it has several values. */
static struct text make_name(struct reader *reader, bool is_one_of_several, size_t index)
{
	struct text type = json_text(&reader->json, reader->type);

	buffer_set(&reader->metric, type.size ? type : json_key(&reader->json, reader->component));
	if (is_one_of_several)
		buffer_printf(&reader->metric, "[%zu]", index);
	return buffer_text(&reader->metric);
}

/* `measured` holds the current region's "entry" and "stats". */
static bool give_entries(struct reader *reader, const struct json_value *measured, uint64_t depth)
{
	static const char *const keys[] = {[TIMEMORY_MEAN] = "mean",
	                                   [TIMEMORY_MIN] = "min",
	                                   [TIMEMORY_MAX] = "max",
	                                   [TIMEMORY_STDDEV] = "stddev"};
	const struct json_value *data = member(reader, measured, "entry");
	const struct json_value *stats = member(reader, measured, "stats");
	struct cursor sums = cursor_at(member(reader, data, "repr_data"));
	struct cursor names = cursor_at(find_names(reader, data)), units = cursor_at(reader->unit);
	struct cursor statistics[COUNT_OF(keys)] = {0};
	struct timemory_entry entry = {0};
	char digits[FORMAT_SIZE];

	if (!sums.list)
		return input_fail(reader->profile->input,
		                  "the region %s has no entry with repr_data",
		                  quote(buffer_text(&reader->profile->scope.text)).string);
	/* Statistics that were not collected are there as zeros. */
	for (size_t i = 0; i < COUNT_OF(keys); i++)
		if (keys[i] && !text_is(text_of_member(reader, stats, "count"), "0"))
			statistics[i] = cursor_at(member(reader, stats, keys[i]));

	/* A fixed array has unused values after the last event. */
	for (size_t index = 0; sums.item && (names.item || !names.list); index++) {
		for (size_t i = 0; i < COUNT_OF(keys); i++)
			entry.statistics[i] = cursor_take(reader, &statistics[i]);
		entry.statistics[TIMEMORY_DEPTH] =
			text_between(digits, format_unsigned(digits, depth));
		entry.statistics[TIMEMORY_COUNT] = text_of_member(reader, data, "laps");
		entry.metric = names.list ? cursor_take(reader, &names)
		                          : make_name(reader, is_list(sums.list), index);
		entry.unit = cursor_take(reader, &units);
		entry.sum = cursor_take(reader, &sums);
		if (!timemory_give(reader->profile, &entry) || !is_list(sums.list))
			break;
	}
	return !reader->profile->input->failure;
}

static bool read_rank(struct reader *reader, const struct json_value *rank)
{
	const struct json_value *graph = member(reader, rank, "graph");
	struct timemory *profile = reader->profile;
	uint64_t depth;

	profile->scope.depth = profile->thread.size = 0;
	buffer_set(&profile->process, text_of_member(reader, rank, "rank"));
	for (const struct json_value *region = NULL; (region = json_next(graph, region));) {
		struct text label = text_of_member(reader, region, "prefix");

		if (region->is_cut)
			break;
		if (!text_to_unsigned(text_of_member(reader, region, "depth"), &depth))
			return input_fail(profile->input, "the region %s has no whole depth",
			                  quote(label).string);
		if (!timemory_enter(profile, label, depth) || !give_entries(reader, region, depth))
			return false;
	}
	return true;
}

/* A node that stands for several threads or processes lists them all. */
static void join_ids(const struct reader *reader, const struct json_value *list, struct buffer *ids)
{
	buffer_set(ids, json_text(&reader->json, list));
	for (const struct json_value *id = NULL; (id = json_next(list, id));) {
		if (ids->size > 0)
			buffer_add_byte(ids, ',');
		buffer_add(ids, json_text(&reader->json, id));
	}
}

/* `trees` is a node with its children, or lists of them to any depth. */
static bool read_trees(struct reader *reader, const struct json_value *trees, uint64_t depth)
{
	const struct json_value *node = member(reader, trees, "node");
	struct text label = text_of_member(reader, node, "prefix");
	struct timemory *profile = reader->profile;

	if (!node) {
		for (const struct json_value *tree = NULL; (tree = json_next(trees, tree));)
			if (!read_trees(reader, tree, depth))
				return false;
		return true;
	}
	if (node->is_cut)
		return true;
	if (text_is(label, "unknown-hash=0") ||
	    text_is(text_of_member(reader, node, "is_dummy"), "true"))
		return read_trees(reader, member(reader, trees, "children"), depth);
	join_ids(reader, member(reader, node, "pid"), &profile->process);
	join_ids(reader, member(reader, node, "tid"), &profile->thread);
	return timemory_enter(profile, label, depth) &&
	       give_entries(reader, member(reader, node, "inclusive"), depth) &&
	       read_trees(reader, member(reader, trees, "children"), depth + 1);
}

/* False if it has no regions in any layout that we know. */
static bool read_component(struct reader *reader, const struct json_value *component)
{
	static const char *const tree_keys[] = {"graph", "mpi", "upcxx"};
	const struct json_value *ranks = member(reader, component, "ranks");

	reader->component = component;
	reader->type = member(reader, component, "type");
	reader->description = member(reader, component, "description");
	reader->unit = member(reader, component, "unit_repr");
	for (const struct json_value *rank = NULL; (rank = json_next(ranks, rank));)
		if (!read_rank(reader, rank))
			break;
	/* The tree only repeats the flat lists. */
	for (size_t i = 0; i < COUNT_OF(tree_keys) && !json_next(ranks, NULL); i++) {
		const struct json_value *trees = member(reader, component, tree_keys[i]);

		if (member(reader, json_next(trees, NULL), "prefix"))
			read_rank(reader, component); /* one flat list, of no rank */
		else
			read_trees(reader, trees, 0);
		if (trees)
			return true;
	}
	return ranks != NULL;
}

void timemory_read_json(struct timemory *profile)
{
	struct reader reader = {profile};
	bool any = false;

	if (json_read(&reader.json, profile->input)) {
		const struct json_value *all = member(&reader, reader.json.values, "timemory");

		for (const struct json_value *component = NULL;
		     all && all->kind == JSON_OBJECT && (component = json_next(all, component));)
			any |= read_component(&reader, component);
		if (all && reader.json.values->is_cut)
			input_fail_cut(profile->input, "the JSON stops before its end");
	}
	if (!any)
		input_fail(profile->input, "not a profile: no component under \"timemory\" has "
		                           "\"ranks\" or \"graph\"");
	json_free(&reader.json);
	buffer_free(&reader.metric);
}
