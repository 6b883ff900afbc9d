/*
 * Caliper's json-split: one object of "data", "columns", "column_metadata", "nodes" and the run's
 * globals. The rows come before what explains them, so they are held, as bare cells.
 */
#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/format/json/stream.h"
#include "common/number/parse.h"
#include "filters/profile/cali2tsv/caliper.h"

#define NO_PARENT UINT64_MAX

struct column {
	struct buffer name, alias, unit;
	bool is_reference; /* its cells are numbers of nodes */
	uint32_t metric;
};

struct node {
	struct buffer label;
	uint64_t parent;
	uint32_t path;
};

struct reader {
	struct input *input;
	struct caliper *caliper;
	struct buffer section, member; /* the keys that the token is under */
	size_t documents;

	struct buffer rows; /* a tab after each cell, and then a newline; only numbers have text */
	struct column *columns;
	struct node *nodes;
	size_t names, descriptions, column_capacity, node_count, node_capacity;
	bool has_data;
};

static struct column *column_at(struct reader *reader, size_t index)
{
	reader->columns =
		grow(reader->columns, &reader->column_capacity, index + 1, sizeof *reader->columns);
	return &reader->columns[index];
}

static void take_data(struct reader *reader, size_t depth, enum json_token token, struct text text)
{
	reader->has_data = true;
	if (depth == 2 && token == JSON_END)
		buffer_add_byte(&reader->rows, '\n');
	else if (depth == 3 && token != JSON_END)
		row_cell(&reader->rows,
		         token == JSON_NUMBER ? text : text_of(token == JSON_NULL ? "" : "?"));
}

static void take_description(struct reader *reader, size_t depth, enum json_token token,
                             struct text text)
{
	struct text member = buffer_text(&reader->member);

	if (depth == 2 && token == JSON_OBJECT)
		column_at(reader, reader->descriptions++);
	if (depth != 3 || reader->descriptions == 0)
		return;
	struct column *column = &reader->columns[reader->descriptions - 1];
	if (text_is(member, "is_value"))
		column->is_reference = text_is(text, "false");
	else if (text_is(member, "attribute.alias"))
		buffer_set(&column->alias, text);
	else if (text_is(member, "attribute.unit"))
		buffer_set(&column->unit, text);
}

static void take_node(struct reader *reader, struct json_stream *stream, enum json_token token,
                      struct text text)
{
	struct text member = buffer_text(&reader->member);

	if (stream->depth == 2 && token == JSON_OBJECT) {
		reader->nodes = grow(reader->nodes, &reader->node_capacity, reader->node_count + 1,
		                     sizeof *reader->nodes);
		reader->nodes[reader->node_count++].parent = NO_PARENT;
	}
	if (stream->depth != 3 || reader->node_count == 0)
		return;
	struct node *node = &reader->nodes[reader->node_count - 1];
	if (text_is(member, "label"))
		buffer_set(&node->label, text);
	else if (text_is(member, "parent") && token != JSON_NULL &&
	         !(text_to_unsigned(text, &node->parent) && node->parent < reader->node_count - 1))
		input_fail(json_stream_here(stream), "the parent %s is not an earlier node",
		           quote(text).string);
}

static bool take(struct json_stream *stream, enum json_token token, struct text text)
{
	struct reader *reader = stream->context;
	struct text section = buffer_text(&reader->section);

	if (stream->depth == 0 && token != JSON_END && reader->documents++ > 0)
		input_fail(json_stream_here(stream),
		           "a second document starts; give the files apart");
	else if (token == JSON_KEY)
		buffer_set(stream->depth == 1 ? &reader->section : &reader->member, text);
	else if (text_is(section, "data"))
		take_data(reader, stream->depth, token, text);
	else if (text_is(section, "columns") && token == JSON_STRING)
		buffer_set(&column_at(reader, reader->names++)->name, text);
	else if (text_is(section, "column_metadata"))
		take_description(reader, stream->depth, token, text);
	else if (text_is(section, "nodes"))
		take_node(reader, stream, token, text);
	else if (stream->depth == 1 && token < JSON_ARRAY)
		caliper_add_global(reader->caliper, section, text);
	return !reader->input->failure;
}

/* The columns that say where a row was measured; `names` for one that the file lacks. */
struct keys {
	size_t stack, regions, rank, thread;
};

/* A query that groups by one attribute has that in place of "path". */
static struct keys judge_columns(struct reader *reader)
{
	size_t none = reader->names, others = 0, other = none;
	struct keys keys = {none, none, none, none};

	for (size_t i = 0; i < reader->names; i++) {
		struct column *column = &reader->columns[i];
		struct quantity quantity = {buffer_text(&column->name), buffer_text(&column->alias),
		                            buffer_text(&column->unit)};

		column->metric = column->is_reference ? CALIPER_NO_METRIC
		                                      : caliper_metric(reader->caliper, &quantity);
		if (text_is(quantity.name, CALIPER_RANK))
			keys.rank = i;
		else if (caliper_names_thread(quantity.name))
			keys.thread = i;
		else if (column->is_reference && text_is(quantity.name, CALIPER_STACK))
			keys.stack = i;
		else if (column->is_reference && text_is(quantity.name, "path"))
			keys.regions = i;
		else if (column->is_reference && others++ == 0)
			other = i;
	}
	if (keys.regions == none && keys.stack == none && others == 1)
		keys.regions = other;
	return keys;
}

/* NULL for an empty cell. */
static const struct node *node_of(struct reader *reader, struct text cell)
{
	uint64_t number;

	if (text_to_unsigned(cell, &number) && number < reader->node_count)
		return &reader->nodes[number];
	if (cell.size > 0)
		input_fail(reader->input, "a row of \"data\" has the node %s, and there are %zu",
		           quote(cell).string, reader->node_count);
	return NULL;
}

static struct text key_of(struct reader *reader, const struct text *cells, size_t column)
{
	if (column == reader->names || !reader->columns[column].is_reference)
		return cells[column];
	const struct node *node = node_of(reader, cells[column]);
	return node ? buffer_text(&node->label) : text_of("");
}

static void add_row(struct reader *reader, struct keys keys, const struct text *cells)
{
	struct profile *profile = &reader->caliper->profile;
	const struct node *node =
		node_of(reader, cells[cells[keys.stack].size > 0 ? keys.stack : keys.regions]);
	uint32_t location = profile_location(profile, key_of(reader, cells, keys.rank),
	                                     key_of(reader, cells, keys.thread));
	struct number value;

	for (size_t i = 0; i < reader->names; i++) {
		const struct column *column = &reader->columns[i];

		if (column->metric == CALIPER_NO_METRIC)
			continue;
		if (parse_number(cells[i], '.', &value))
			profile_add(profile, location, node ? node->path : CALL_ROOT,
			            column->metric, value);
		else
			input_fail(reader->input, "a value of %s is not a number",
			           quote(buffer_text(&column->name)).string);
	}
}

static void add_rows(struct reader *reader)
{
	struct call_tree *tree = &reader->caliper->profile.tree;
	struct text *cells = allocate(reader->names + 1, sizeof *cells);
	struct keys keys = judge_columns(reader);

	for (size_t i = 0; i < reader->node_count; i++) {
		struct node *node = &reader->nodes[i];

		node->path = call_tree_enter(
			tree,
			node->parent == NO_PARENT ? CALL_ROOT : reader->nodes[node->parent].path,
			buffer_text(&node->label));
	}
	for (struct text rows = buffer_text(&reader->rows);
	     rows.size > 0 && !reader->input->failure;) {
		struct text row = text_cut(&rows, '\n');
		size_t count = 0;

		for (; row.size > 0 && count < reader->names; count++)
			cells[count] = text_cut(&row, '\t');
		if (count < reader->names || row.size > 0)
			input_fail(reader->input,
			           "a row of \"data\" does not have the %zu cells of \"columns\"",
			           reader->names);
		else
			add_row(reader, keys, cells);
	}
	free(cells);
}

static void reader_free(struct reader *reader)
{
	for (size_t i = 0; i < reader->column_capacity; i++) {
		buffer_free(&reader->columns[i].name);
		buffer_free(&reader->columns[i].alias);
		buffer_free(&reader->columns[i].unit);
	}
	for (size_t i = 0; i < reader->node_count; i++)
		buffer_free(&reader->nodes[i].label);
	free(reader->columns);
	free(reader->nodes);
	buffer_free(&reader->section);
	buffer_free(&reader->member);
	buffer_free(&reader->rows);
}

void json_split_read(struct caliper *caliper, struct input *input)
{
	struct reader reader = {input, caliper};
	struct json_stream stream = {input, take, &reader};

	json_stream_read(&stream);
	if (stream.is_cut)
		input_fail_cut(input, "the JSON stops before its end");
	else if (!reader.has_data || reader.names == 0 || reader.names != reader.descriptions)
		input_fail(input, "not Caliper's json-split: it needs \"data\", and as many "
		                  "\"column_metadata\" as \"columns\"");
	if (!input->failure)
		add_rows(&reader);
	reader_free(&reader);
}
