/*
 * The records of a .cali file, one a line. A measurement names nodes, and gives attributes values:
 *
 *	__rec=node,id=41,attr=40,data=main,parent=28
 *	__rec=ctx,ref=41=101,attr=22=35,data=0=0.000319225
 *	__rec=globals,ref=20=84
 */
#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/parse.h"
#include "filters/profile/cali2tsv/cali_nodes.h"

/* Its fields are still escaped. */
struct record {
	struct text kind, id, attributes, data, parent, references;
};

struct reader {
	struct input *input;
	struct caliper *caliper;
	struct cali_nodes nodes;
	bool has_globals;
	struct buffer unescaped;
	uint32_t *names; /* of a path that is put under another */
	size_t name_capacity;
};

/* text_cut() for text in which a backslash escapes the next byte. */
static struct text take_item(struct text *rest, char separator)
{
	size_t size = 0;

	while (size < rest->size && rest->data[size] != separator)
		size += rest->data[size] == '\\' && size + 1 < rest->size ? 2 : 1;
	struct text item = {rest->data, size};
	*rest = text_after(*rest, size + (size < rest->size));
	return item;
}

static struct text unescape(struct reader *reader, struct text item)
{
	reader->unescaped.size = 0;
	for (size_t i = 0; i < item.size; i++) {
		bool is_escaped = item.data[i] == '\\' && i + 1 < item.size;

		i += is_escaped;
		if (is_escaped && item.data[i] == 'n')
			buffer_add_byte(&reader->unescaped, '\n');
		else
			buffer_add_byte(&reader->unescaped, item.data[i]);
	}
	return buffer_text(&reader->unescaped);
}

static struct record split_record(struct text line)
{
	struct text nothing = {line.data, 0};
	struct record record = {nothing, nothing, nothing, nothing, nothing, nothing};

	while (line.size > 0) {
		struct text field = take_item(&line, ',');

		if (text_take(&field, "__rec="))
			record.kind = field;
		else if (text_take(&field, "ref="))
			record.references = field;
		else if (text_take(&field, "attr="))
			record.attributes = field;
		else if (text_take(&field, "data="))
			record.data = field;
		else if (text_take(&field, "id="))
			record.id = field;
		else if (text_take(&field, "parent="))
			record.parent = field;
	}
	return record;
}

static void read_node(struct reader *reader, const struct record *record)
{
	struct cali_nodes *nodes = &reader->nodes;
	struct input *input = reader->input;
	bool is_known = dictionary_find(&nodes->ids, record->id) != DICTIONARY_ABSENT;
	uint32_t attribute = cali_nodes_find_attribute(nodes, record->attributes, input);
	uint32_t parent = cali_nodes_find(nodes, record->parent, input);

	if (record->id.size == 0)
		input_fail(input, "a node has no id");
	if (input->failure)
		return;
	if ((is_known && reader->has_globals) ||
	    !cali_nodes_add(nodes, record->id, attribute, unescape(reader, record->data), parent))
		input_fail(input,
		           "the node %s is defined again; if files were joined, give them apart",
		           quote(record->id).string);
}

/* Regions of the process and of the thread are in chains of their own. */
static uint32_t join_paths(struct reader *reader, uint32_t outer, uint32_t inner)
{
	struct call_tree *tree = &reader->caliper->profile.tree;
	size_t count = 0;

	if (outer == CALL_ROOT)
		return inner;
	for (; inner != CALL_ROOT; inner = call_tree_edge(tree, inner).parent) {
		reader->names = grow(reader->names, &reader->name_capacity, count + 1,
		                     sizeof *reader->names);
		reader->names[count++] = call_tree_edge(tree, inner).name;
	}
	while (count > 0)
		outer = call_tree_child(tree, outer, reader->names[--count]);
	return outer;
}

/* Where a measurement was made. */
struct context {
	uint32_t regions, stack;
	struct text values[ROLES_KEPT];
};

static struct context read_context(struct reader *reader, const struct record *record)
{
	struct cali_nodes *nodes = &reader->nodes;
	struct text attributes = record->attributes, data = record->data;
	struct context context = {0};

	for (struct text ids = record->references; ids.size > 0;) {
		uint32_t number = cali_nodes_find(nodes, text_cut(&ids, '='), reader->input);
		const struct cali_node *node = &nodes->items[number];

		context.regions = join_paths(reader, context.regions, node->regions);
		context.stack = join_paths(reader, context.stack, node->stack);
		for (enum role role = ROLE_RANK; role < ROLES_KEPT; role++)
			if (node->nearest[role] != CALI_NOTHING)
				context.values[role] = cali_nodes_value(nodes, node->nearest[role]);
	}
	while (attributes.size > 0) {
		uint32_t attribute =
			cali_nodes_find_attribute(nodes, text_cut(&attributes, '='), reader->input);
		enum role role = nodes->items[attribute].role;

		if (data.size == 0 && attributes.size > 0)
			input_fail(reader->input, "the record has fewer values than attributes");
		struct text value = take_item(&data, '=');
		if (role < ROLES_KEPT)
			context.values[role] = value;
	}
	if (data.size > 0)
		input_fail(reader->input, "the record has more values than attributes");
	return context;
}

/* A time series measures the loops once more, beside the profile of all regions. */
static void read_measurement(struct reader *reader, struct record *record)
{
	struct profile *profile = &reader->caliper->profile;
	struct context context = read_context(reader, record);

	if (reader->input->failure || text_is(context.values[ROLE_CHANNEL], "timeseries"))
		return;
	uint32_t path = context.stack != CALL_ROOT ? context.stack : context.regions;
	while (record->attributes.size > 0) {
		uint32_t attribute = cali_nodes_find(
			&reader->nodes, text_cut(&record->attributes, '='), reader->input);
		uint32_t metric = cali_nodes_metric(&reader->nodes, attribute);
		struct text item = take_item(&record->data, '=');
		struct number value;

		if (metric == CALIPER_NO_METRIC)
			continue;
		if (item.size == 0 || !parse_number(item, '.', &value)) {
			input_fail(reader->input, "%s, of %s, is not a number", quote(item).string,
			           quote(cali_nodes_value(&reader->nodes, attribute)).string);
			return;
		}
		profile_add(profile,
		            profile_location(profile, context.values[ROLE_RANK],
		                             context.values[ROLE_THREAD]),
		            path, metric, value);
	}
}

static void read_globals(struct reader *reader, struct record *record)
{
	struct cali_nodes *nodes = &reader->nodes;

	while (record->references.size > 0)
		for (uint32_t node = cali_nodes_find(nodes, text_cut(&record->references, '='),
		                                     reader->input);
		     node != CALI_NOTHING; node = nodes->items[node].parent)
			caliper_add_global(reader->caliper,
			                   cali_nodes_value(nodes, nodes->items[node].attribute),
			                   cali_nodes_value(nodes, node));
	while (record->attributes.size > 0) {
		uint32_t attribute = cali_nodes_find_attribute(
			nodes, text_cut(&record->attributes, '='), reader->input);

		caliper_add_global(reader->caliper, cali_nodes_value(nodes, attribute),
		                   unescape(reader, take_item(&record->data, '=')));
	}
	reader->has_globals = true;
}

void cali_stream_read(struct caliper *caliper, struct input *input)
{
	struct reader reader = {input, caliper};

	cali_nodes_init(&reader.nodes, caliper);
	for (struct text line; input_line(input, &line);) {
		struct record record = split_record(text_trim(line));

		if (input->unterminated)
			input_fail_cut(input, "the input stops inside a record");
		else if (text_is(record.kind, "node"))
			read_node(&reader, &record);
		else if (text_is(record.kind, "ctx"))
			read_measurement(&reader, &record);
		else if (text_is(record.kind, "globals"))
			read_globals(&reader, &record);
		else if (text_trim(line).size > 0)
			input_fail(input, "expected a record of Caliper, not %s",
			           quote(line).string);
	}
	if (!reader.has_globals)
		input_fail_cut(input,
		               "the input is cut: it lacks the record of globals that ends a run");
	cali_nodes_free(&reader.nodes);
	buffer_free(&reader.unescaped);
	free(reader.names);
}
