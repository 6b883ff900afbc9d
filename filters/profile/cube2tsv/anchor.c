#include "filters/profile/cube2tsv/anchor.h"

#include <inttypes.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/format/xml/stream.h"

enum kind { OTHER, CUBE, METRIC, REGION, NODE, PROCESS, THREAD };

/* Files before Cube 4.3 say process and thread. */
static const struct {
	const char *element;
	enum kind kind;
} kinds[] = {{"cnode", NODE},
             {"region", REGION},
             {"location", THREAD},
             {"thread", THREAD},
             {"locationgroup", PROCESS},
             {"process", PROCESS},
             {"metric", METRIC},
             {"cube", CUBE}};

struct location {
	uint64_t column;
	uint32_t number;
};

struct reader {
	struct input *input;
	struct anchor *anchor;
	struct profile *profile;
	size_t metric_capacity, node_capacity;

	struct element {
		enum kind kind;
		size_t index; /* of its metric, region or node */
	} * open;
	size_t depth, open_capacity;

	struct dictionary region_ids;
	uint32_t *region_names;
	size_t region_capacity;

	struct location *locations;
	size_t location_capacity;
	struct buffer process_rank, thread_rank, thread_name;
	bool is_cpu_thread;
};

static uint64_t read_id(struct xml_stream *stream, const char *attribute)
{
	struct text text = xml_attribute(stream, attribute);
	uint64_t id = 0;

	if (!text_to_unsigned(text, &id))
		input_fail(stream->input, "the %s %s is not a whole number", attribute,
		           quote(text).string);
	return id;
}

static size_t open_metric(struct reader *reader, struct xml_stream *stream)
{
	struct anchor *anchor = reader->anchor;
	struct text type = xml_attribute(stream, "type");

	anchor->metrics = grow(anchor->metrics, &reader->metric_capacity, anchor->metric_count + 1,
	                       sizeof *anchor->metrics);
	anchor->metrics[anchor->metric_count] =
		(struct cube_metric){read_id(stream, "id"), text_is(type, "INCLUSIVE"),
	                             text_find(type, "DERIVED") != NULL};
	return anchor->metric_count++;
}

static size_t open_region(struct reader *reader, struct xml_stream *stream)
{
	size_t number = dictionary_add(&reader->region_ids, xml_attribute(stream, "id"));

	reader->region_names = grow(reader->region_names, &reader->region_capacity, number + 1,
	                            sizeof *reader->region_names);
	reader->region_names[number] = call_tree_name(&reader->profile->tree, text_of(""));
	return number;
}

static size_t open_node(struct reader *reader, struct xml_stream *stream, struct element around)
{
	struct anchor *anchor = reader->anchor;
	struct text callee = xml_attribute(stream, "calleeId");
	size_t region = dictionary_find(&reader->region_ids, callee);
	uint32_t parent = around.kind == NODE ? (uint32_t)around.index : ANCHOR_NO_PARENT;

	if (region == DICTIONARY_ABSENT)
		return input_fail(reader->input, "a call is of the region %s, which is not defined",
		                  quote(callee).string);
	anchor->nodes = grow(anchor->nodes, &reader->node_capacity, anchor->node_count + 1,
	                     sizeof *anchor->nodes);
	uint32_t caller = around.kind == NODE ? anchor->nodes[parent].path : CALL_ROOT;
	anchor->nodes[anchor->node_count] =
		(struct cube_node){parent, call_tree_child(&reader->profile->tree, caller,
	                                                   reader->region_names[region])};
	return anchor->node_count++;
}

static size_t open_thread(struct reader *reader, struct xml_stream *stream)
{
	size_t count = reader->anchor->location_count++;

	reader->locations = grow(reader->locations, &reader->location_capacity, count + 1,
	                         sizeof *reader->locations);
	reader->locations[count].column = read_id(stream, "Id");
	reader->thread_rank.size = reader->thread_name.size = 0;
	reader->is_cpu_thread = true;
	return count;
}

static void open_element(struct xml_stream *stream, struct text name)
{
	struct reader *reader = stream->context;
	struct element element = {OTHER};

	for (size_t i = 0; i < COUNT_OF(kinds) && element.kind == OTHER; i++)
		if (text_is(name, kinds[i].element))
			element.kind = kinds[i].kind;
	if (reader->depth == 0 && element.kind != CUBE)
		input_fail(reader->input, "not Cube's XML: it starts with %s", quote(name).string);
	else if (element.kind == METRIC)
		element.index = open_metric(reader, stream);
	else if (element.kind == REGION)
		element.index = open_region(reader, stream);
	else if (element.kind == NODE)
		element.index = open_node(reader, stream, reader->open[reader->depth - 1]);
	else if (element.kind == THREAD)
		element.index = open_thread(reader, stream);
	reader->open =
		grow(reader->open, &reader->open_capacity, reader->depth + 1, sizeof element);
	reader->open[reader->depth++] = element;
}

static void describe_metric(struct cube_metric *metric, struct text field, struct text value)
{
	if (text_is(field, "uniq_name"))
		buffer_set(&metric->name, value);
	else if (text_is(field, "dtype"))
		buffer_set(&metric->type, value);
	else if (text_is(field, "uom"))
		buffer_set(&metric->unit, value);
}

static void describe_thread(struct reader *reader, struct text field, struct text value)
{
	if (text_is(field, "rank"))
		buffer_set(&reader->thread_rank, value);
	else if (text_is(field, "name"))
		buffer_set(&reader->thread_name, value);
	else if (text_is(field, "type"))
		reader->is_cpu_thread = text_is(value, "thread");
}

/* A GPU's stream goes by its name, as its number may be a thread's too. */
static void close_thread(struct reader *reader, size_t index)
{
	struct buffer *thread = reader->is_cpu_thread ? &reader->thread_rank : &reader->thread_name;

	reader->locations[index].number = profile_location(
		reader->profile, buffer_text(&reader->process_rank), buffer_text(thread));
}

static void close_element(struct xml_stream *stream, struct text name, struct text content)
{
	struct reader *reader = stream->context;
	struct element element = reader->open[--reader->depth];
	struct element around = reader->open[reader->depth - (reader->depth > 0)];

	content = text_trim(content);
	if (element.kind == THREAD)
		close_thread(reader, element.index);
	else if (around.kind == METRIC)
		describe_metric(&reader->anchor->metrics[around.index], name, content);
	else if (around.kind == REGION && text_is(name, "name"))
		reader->region_names[around.index] =
			call_tree_name(&reader->profile->tree, content);
	else if (around.kind == PROCESS && text_is(name, "rank"))
		buffer_set(&reader->process_rank, content);
	else if (around.kind == THREAD)
		describe_thread(reader, name, content);
}

/* A location's id is its column, whatever its place in the document. */
static void order_locations(struct reader *reader)
{
	struct anchor *anchor = reader->anchor;
	bool *is_taken = allocate(anchor->location_count, sizeof *is_taken);

	anchor->locations = allocate(anchor->location_count, sizeof *anchor->locations);
	for (size_t i = 0; i < anchor->location_count; i++) {
		uint64_t column = reader->locations[i].column;

		if (column >= anchor->location_count || is_taken[column]) {
			input_fail(reader->input,
			           "the Id %" PRIu64
			           " comes twice, or is too high for %zu locations",
			           column, anchor->location_count);
			break;
		}
		is_taken[column] = true;
		anchor->locations[column] = reader->locations[i].number;
	}
	free(is_taken);
}

bool anchor_read(struct anchor *anchor, struct input *input, struct profile *profile)
{
	struct reader reader = {input, anchor, profile};
	struct xml_stream stream = {input, open_element, close_element, &reader};

	if (xml_stream_read(&stream))
		order_locations(&reader);
	if (anchor->node_count == 0 || anchor->location_count == 0)
		input_fail(input, "it defines no %s", anchor->node_count ? "thread" : "call path");
	free(reader.open);
	free(reader.region_names);
	free(reader.locations);
	dictionary_free(&reader.region_ids);
	buffer_free(&reader.process_rank);
	buffer_free(&reader.thread_rank);
	buffer_free(&reader.thread_name);
	return !input->failure;
}

uint32_t *anchor_row_order(const struct anchor *anchor, bool is_inclusive)
{
	uint32_t *order = allocate(anchor->node_count, sizeof *order), taken = 0;
	uint32_t *child_rows = allocate(anchor->node_count, sizeof *child_rows);

	/* At first it counts a node's children; then it has the row of the next one. */
	for (uint32_t node = 0; node < anchor->node_count; node++)
		if (anchor->nodes[node].parent != ANCHOR_NO_PARENT)
			child_rows[anchor->nodes[node].parent]++;
	for (uint32_t node = 0; node < anchor->node_count; node++) {
		uint32_t parent = anchor->nodes[node].parent, children = child_rows[node];

		order[!is_inclusive                ? node
		      : parent == ANCHOR_NO_PARENT ? taken++
		                                   : child_rows[parent]++] = node;
		child_rows[node] = taken;
		taken += children;
	}
	free(child_rows);
	return order;
}

void anchor_free(struct anchor *anchor)
{
	for (size_t i = 0; i < anchor->metric_count; i++) {
		buffer_free(&anchor->metrics[i].name);
		buffer_free(&anchor->metrics[i].type);
		buffer_free(&anchor->metrics[i].unit);
	}
	free(anchor->metrics);
	free(anchor->nodes);
	free(anchor->locations);
}
