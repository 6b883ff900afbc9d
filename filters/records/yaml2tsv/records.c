#include "filters/records/yaml2tsv/records.h"

#include "common/base/memory.h"
#include "common/base/report.h"

/* Aliases, and long keys above many values, make more text than the input has. This much may be. */
enum { FREE_EXPANSION = 16 * 1024 * 1024, MOST_GROWTH = 100, NODE_COST = 8 };

static const struct {
	const char *spellings[4], *cell;
} special_scalars[] = {
	{{"null", "Null", "NULL", "~"}, ""},   {{".nan", ".NaN", ".NAN"}, "nan"},
	{{".inf", ".Inf", ".INF"}, "inf"},     {{"+.inf", "+.Inf", "+.INF"}, "inf"},
	{{"-.inf", "-.Inf", "-.INF"}, "-inf"},
};

static const struct node *node_at(const struct records *records, size_t number)
{
	return number == NO_NODE ? NULL : &records->tree.nodes[number];
}

static bool is_scalar(const struct node *node)
{
	return node->kind == NODE_TEXT || node->kind == NODE_PLAIN;
}

static struct text cell_of(const struct records *records, const struct node *node)
{
	struct text text = tree_text(&records->tree, node);

	if (node->kind != NODE_PLAIN || text.size > strlen("+.inf"))
		return text;
	for (size_t i = 0; i < COUNT_OF(special_scalars); i++)
		for (size_t j = 0; j < 4 && special_scalars[i].spellings[j]; j++)
			if (text_is(text, special_scalars[i].spellings[j]))
				return text_of(special_scalars[i].cell);
	return text;
}

static bool charge(struct records *records, const struct node *node, int depth)
{
	records->expanded += NODE_COST + records->record.path.size + node->size;
	if (depth > MOST_DEPTH)
		return tree_fail_depth(&records->tree, node->line);
	return records->expanded <= FREE_EXPANSION + MOST_GROWTH * records->events.bytes ||
	       input_fail(events_at(&records->events, node->line),
	                  "aliases or nested keys expand past the limit of 16 MiB plus %d times "
	                  "the input",
	                  MOST_GROWTH);
}

static bool fail_repeated(struct records *records, size_t line)
{
	return input_fail(events_at(&records->events, line),
	                  "the key %s is repeated in one record; is a line of --- missing?",
	                  quote(buffer_text(&records->record.path)).string);
}

static bool add_field(struct records *records, const struct node *node)
{
	return flat_value(&records->record, cell_of(records, node)) ||
	       input_fail(
		       events_at(&records->events, node->line),
		       "the key %s is repeated in one record, once nested keys are joined by dots",
		       quote(buffer_text(&records->record.path)).string);
}

static bool flatten(struct records *records, const struct node *node, int depth);

/* The pairs of one mapping, and of those merged into it with <<. */
struct scope {
	struct flat_scope keys;
	bool merging; /* a key that it has already is then passed over */
};

static bool flatten_pair(struct records *records, struct scope scope, const struct node *key,
                         int depth)
{
	if (!is_scalar(key))
		return input_fail(events_at(&records->events, key->line),
		                  "a key is a list or a mapping, and cannot name a column");
	bool is_new = flat_key(&records->record, &scope.keys, tree_text(&records->tree, key));
	if (!charge(records, key, depth))
		return false;
	if (!is_new)
		return scope.merging || fail_repeated(records, key->line);
	return flatten(records, node_at(records, key->next_sibling), depth + 1);
}

static bool flatten_pairs(struct records *records, struct scope scope, const struct node *mapping,
                          int depth);

static bool merge(struct records *records, struct scope scope, const struct node *source, int depth)
{
	scope.merging = true;
	if (!charge(records, source, depth))
		return false;
	if (source->kind == NODE_MAPPING)
		return flatten_pairs(records, scope, source, depth);
	if (source->kind != NODE_LIST)
		return input_fail(events_at(&records->events, source->line),
		                  "<< needs a mapping or a list of them");
	for (const struct node *item = node_at(records, source->first_child); item;
	     item = node_at(records, item->next_sibling))
		if (!merge(records, scope, item, depth + 1))
			return false;
	return true;
}

/* A mapping's own keys win over merged ones, so they go first. */
static bool flatten_pairs(struct records *records, struct scope scope, const struct node *mapping,
                          int depth)
{
	const struct node *source = NULL, *value;

	for (const struct node *key = node_at(records, mapping->first_child); key;
	     key = node_at(records, value->next_sibling)) {
		value = node_at(records, key->next_sibling);
		if (key->kind != NODE_PLAIN || !text_is(tree_text(&records->tree, key), "<<")) {
			if (!flatten_pair(records, scope, key, depth))
				return false;
		} else if (source) {
			return input_fail(events_at(&records->events, key->line),
			                  "the key '<<' is repeated; give it a list");
		} else {
			source = value;
		}
	}
	return !source || merge(records, scope, source, depth + 1);
}

static bool flatten_items(struct records *records, const struct node *list, int depth)
{
	struct flat_scope items = flat_enter(&records->record);

	for (const struct node *item = node_at(records, list->first_child); item;
	     item = node_at(records, item->next_sibling)) {
		flat_item(&records->record, &items);
		if (!flatten(records, item, depth + 1))
			return false;
	}
	return true;
}

/* The value has been named. An empty list or mapping is a missing value. */
static bool flatten(struct records *records, const struct node *node, int depth)
{
	if (!charge(records, node, depth))
		return false;
	if (node->first_child == NO_NODE)
		return add_field(records, node);
	if (node->kind == NODE_LIST)
		return flatten_items(records, node, depth);
	return flatten_pairs(records, (struct scope){flat_enter(&records->record)}, node, depth);
}

static void read_record(struct records *records)
{
	size_t number = tree_read(&records->tree);
	const struct node *node = node_at(records, number);

	if (!node)
		return;
	if (node->kind == NODE_MAPPING)
		flatten_pairs(records, (struct scope){flat_start(&records->record)}, node, 0);
	else if (node->kind == NODE_LIST || cell_of(records, node).size > 0)
		input_fail(events_at(&records->events, node->line),
		           "%s is not a record of 'key: value' lines",
		           is_scalar(node) ? quote(tree_text(&records->tree, node)).string
		                           : "a list in a list");
}

bool records_next(struct records *records)
{
	records->record.count = 0;
	while (records->record.count == 0 && events_next(&records->events)) {
		yaml_event_type_t type = records->events.current.type;

		tree_prune(&records->tree);
		if (type == YAML_STREAM_END_EVENT)
			break;
		if (type == YAML_DOCUMENT_END_EVENT && records->tree.anchors.count > 0)
			tree_clear(&records->tree);
		if (type == YAML_SEQUENCE_END_EVENT ||
		    (type == YAML_SEQUENCE_START_EVENT && !records->in_list))
			records->in_list = !records->in_list;
		else if (type != YAML_STREAM_START_EVENT && type != YAML_DOCUMENT_START_EVENT &&
		         type != YAML_DOCUMENT_END_EVENT)
			read_record(records);
	}
	return records->record.count > 0 && !records->events.input->failure;
}

void records_open(struct records *records, struct input *input)
{
	*records = (struct records){.tree.events = &records->events};
	events_open(&records->events, input);
}

void records_close(struct records *records)
{
	events_close(&records->events);
	tree_clear(&records->tree);
	flat_free(&records->record);
}
