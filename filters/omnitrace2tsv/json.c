#include "filters/omnitrace2tsv/json.h"

#include <yaml.h>

#include "common/memory.h"
#include "common/report.h"

struct builder {
	struct json *json;
	struct input *input;
	size_t open[JSON_DEPTH_LIMIT], depth; /* the containers that have not ended */
	bool has_key;
	uint32_t key;
	bool at_end; /* libyaml has asked for more than there is */
};

static int supply(void *context, unsigned char *to, size_t room, size_t *size)
{
	struct builder *builder = context;
	struct text bytes = input_peek(builder->input, 1);

	*size = bytes.size < room ? bytes.size : room;
	memcpy(to, bytes.data, *size);
	input_skip(builder->input, *size);
	builder->at_end = *size == 0;
	return 1;
}

static bool wants_key(const struct builder *builder)
{
	return builder->depth > 0 && !builder->has_key &&
	       builder->json->values[builder->open[builder->depth - 1]].kind == JSON_OBJECT;
}

static bool add_value(struct builder *builder, enum json_kind kind, struct text text)
{
	struct json *json = builder->json;

	if (text.size > INPUT_LINE_LIMIT || json->count == UINT32_MAX)
		return input_fail(builder->input, "a JSON string is over the limit of 16 MiB, or "
		                                  "there are over 4 billion values");
	if (wants_key(builder)) {
		builder->key = (uint32_t)dictionary_add_next(&json->keys, text);
		builder->has_key = true;
		return kind == JSON_SCALAR || input_fail(builder->input, "a key is no string");
	}
	if (builder->depth == 0 && json->count > 0)
		return input_fail(builder->input,
		                  "a second JSON document; name each file by itself");
	json->values = grow(json->values, &json->capacity, json->count + 1, sizeof *json->values);
	json->values[json->count++] = (struct json_value){
		1, builder->key, (uint32_t)text.size, (uint8_t)kind, .offset = json->texts.size};
	buffer_add(&json->texts, text);
	builder->has_key = false;
	return true;
}

static bool open_container(struct builder *builder, enum json_kind kind)
{
	if (builder->depth == JSON_DEPTH_LIMIT)
		return input_fail(builder->input, "the JSON is nested deeper than the limit of %d",
		                  JSON_DEPTH_LIMIT);
	if (!add_value(builder, kind, text_of("")))
		return false;
	builder->open[builder->depth++] = builder->json->count - 1;
	return true;
}

static void close_container(struct builder *builder)
{
	size_t first = builder->open[--builder->depth];

	builder->json->values[first].extent = (uint32_t)(builder->json->count - first);
}

/* False at the end. */
static bool take_event(struct builder *builder, const yaml_event_t *event)
{
	builder->input->line = event->start_mark.line + 1;
	switch (event->type) {
	case YAML_SCALAR_EVENT:
		return add_value(builder, JSON_SCALAR,
		                 (struct text){(const char *)event->data.scalar.value,
		                               event->data.scalar.length});
	case YAML_SEQUENCE_START_EVENT:
		return open_container(builder, JSON_ARRAY);
	case YAML_MAPPING_START_EVENT:
		return open_container(builder, JSON_OBJECT);
	case YAML_SEQUENCE_END_EVENT:
	case YAML_MAPPING_END_EVENT:
		close_container(builder);
		return true;
	case YAML_ALIAS_EVENT:
		return input_fail(builder->input, "not JSON: a value starts with *");
	default:
		return event->type != YAML_STREAM_END_EVENT;
	}
}

static void report_fault(struct builder *builder, const yaml_parser_t *parser)
{
	struct input *input = builder->input;

	if (parser->error == YAML_MEMORY_ERROR)
		die("out of memory");
	if (parser->error == YAML_READER_ERROR) {
		input->line = 0;
		input_fail(input, "not JSON in UTF-8: %s at byte %zu", parser->problem,
		           parser->problem_offset);
		return;
	}
	input->line = parser->problem_mark.line + 1;
	if (builder->depth == 0 || !builder->at_end ||
	    parser->problem_mark.index < parser->mark.index)
		input_fail(input, "not JSON: %s", parser->problem);
	while (builder->depth > 0) {
		builder->json->values[builder->open[builder->depth - 1]].is_cut = true;
		close_container(builder);
	}
}

bool json_read(struct json *json, struct input *input)
{
	struct builder builder = {json, input};
	yaml_parser_t parser;
	yaml_event_t event;

	if (!yaml_parser_initialize(&parser))
		die("out of memory");
	yaml_parser_set_input(&parser, supply, &builder);
	for (bool more = true; more; yaml_event_delete(&event)) {
		more = yaml_parser_parse(&parser, &event);
		if (!more)
			report_fault(&builder, &parser);
		more = more && take_event(&builder, &event);
	}
	yaml_parser_delete(&parser);
	input->line = 0;
	return !input->failure;
}

void json_free(struct json *json)
{
	free(json->values);
	dictionary_free(&json->keys);
	buffer_free(&json->texts);
}

const struct json_value *json_next(const struct json_value *parent,
                                   const struct json_value *previous)
{
	if (!parent)
		return NULL;
	const struct json_value *next = previous ? previous + previous->extent : parent + 1;
	return next < parent + parent->extent ? next : NULL;
}

const struct json_value *json_member(const struct json *json, const struct json_value *object,
                                     const char *key)
{
	if (!object || object->kind != JSON_OBJECT)
		return NULL;
	for (const struct json_value *member = NULL; (member = json_next(object, member));)
		if (text_is(json_key(json, member), key))
			return member;
	return NULL;
}

struct text json_key(const struct json *json, const struct json_value *member)
{
	return member ? dictionary_key(&json->keys, member->key) : text_of("");
}

struct text json_text(const struct json *json, const struct json_value *scalar)
{
	if (!scalar || scalar->size == 0)
		return text_of("");
	return (struct text){json->texts.data + scalar->offset, scalar->size};
}
