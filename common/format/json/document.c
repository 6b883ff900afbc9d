#include "common/format/json/document.h"

#include "common/base/memory.h"

struct builder {
	struct json *json;
	size_t open[JSON_DEPTH_LIMIT]; /* the arrays and objects that have not ended */
	uint32_t key;
};

static bool add_value(struct json_stream *stream, enum json_token kind, struct text text)
{
	struct builder *builder = stream->context;
	struct json *json = builder->json;

	if (json->count == UINT32_MAX)
		return input_fail(json_stream_here(stream), "there are over 4 billion JSON values");
	if (stream->depth == 0 && json->count > 0)
		return input_fail(json_stream_here(stream),
		                  "a second JSON document; name each file by itself");
	if (kind == JSON_ARRAY || kind == JSON_OBJECT)
		builder->open[stream->depth] = json->count;
	json->values = grow(json->values, &json->capacity, json->count + 1, sizeof *json->values);
	json->values[json->count++] = (struct json_value){
		1, builder->key, (uint32_t)text.size, (uint8_t)kind, .offset = json->texts.size};
	buffer_add(&json->texts, text);
	return true;
}

static struct json_value *close_value(struct builder *builder, size_t depth)
{
	struct json_value *value = &builder->json->values[builder->open[depth]];

	value->extent = (uint32_t)(builder->json->count - builder->open[depth]);
	return value;
}

static bool take(struct json_stream *stream, enum json_token token, struct text text)
{
	struct builder *builder = stream->context;

	if (token == JSON_KEY)
		builder->key = (uint32_t)dictionary_add_next(&builder->json->keys, text);
	else if (token == JSON_END)
		close_value(builder, stream->depth);
	else
		return add_value(stream, token, text);
	return true;
}

bool json_read(struct json *json, struct input *input)
{
	struct builder builder = {json};
	struct json_stream stream = {input, take, &builder};

	if (!json_stream_read(&stream))
		return false;
	while (stream.depth > 0)
		close_value(&builder, --stream.depth)->is_cut = true;
	return true;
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
