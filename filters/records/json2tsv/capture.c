#include "filters/records/json2tsv/capture.h"

#include "common/base/report.h"

/* A long key above many values makes more text than the input has. This much may be. */
enum { FREE_EXPANSION = 16 * 1024 * 1024, MOST_GROWTH = 100 };

static void open_scope(struct capture *capture, struct flat_scope scope, enum json_token opening)
{
	capture->open[capture->depth].scope = scope;
	capture->open[capture->depth++].is_array = opening == JSON_ARRAY;
	capture->is_empty = true;
}

void capture_members(struct capture *capture, struct flat_record *record, enum json_token opening)
{
	capture->record = record;
	open_scope(capture, flat_start(record), opening);
}

void capture_named(struct capture *capture, struct flat_record *record, struct text name)
{
	struct flat_scope top = flat_start(record);

	capture->record = record;
	flat_key(record, &top, name);
}

/* fio repeats a key with the same value, which loses nothing. */
static bool add_value(struct capture *capture, struct json_stream *stream, struct text text)
{
	struct flat_record *record = capture->record;

	return flat_value(record, text) || flat_has_value(record, text) ||
	       input_fail(json_stream_here(stream),
	                  "the key %s is repeated in one record with another value%s",
	                  quote(dictionary_key(&record->names, record->name)).string,
	                  capture->is_key_new ? ", once nested keys are joined by dots" : "");
}

/* An empty array or object inside a record is a missing value. */
static bool close_scope(struct capture *capture, struct json_stream *stream)
{
	bool is_missing = capture->is_empty && capture->open[capture->depth - 1].scope.prefix > 0;

	capture->depth--;
	capture->is_empty = false;
	return !is_missing || add_value(capture, stream, text_of(""));
}

static bool take(struct capture *capture, struct json_stream *stream, enum json_token token,
                 struct text text)
{
	struct flat_record *record = capture->record;
	size_t depth = capture->depth;

	if (token == JSON_END)
		return close_scope(capture, stream);
	capture->is_empty = false;
	if (token == JSON_KEY) {
		capture->is_key_new = flat_key(record, &capture->open[depth - 1].scope, text);
		return true;
	}
	if (depth > 0 && capture->open[depth - 1].is_array)
		flat_item(record, &capture->open[depth - 1].scope);
	if (token != JSON_ARRAY && token != JSON_OBJECT)
		return add_value(capture, stream, text);
	open_scope(capture, flat_enter(record), token);
	return true;
}

bool capture_token(struct capture *capture, struct json_stream *stream, enum json_token token,
                   struct text text)
{
	capture->bytes += text.size + 1;
	if (capture->record->names.keys.size > FREE_EXPANSION + MOST_GROWTH * capture->bytes)
		return input_fail(
			json_stream_here(stream),
			"nested keys expand past the limit of 16 MiB plus %d times the input",
			MOST_GROWTH);
	if (!take(capture, stream, token, text))
		return false;
	if (capture->depth == 0)
		capture->record = NULL;
	return true;
}
