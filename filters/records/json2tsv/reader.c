#include "filters/records/json2tsv/reader.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/format.h"
#include "common/table/names.h"
#include "filters/records/json2tsv/capture.h"
#include "filters/records/json2tsv/path.h"

enum { MOST_KEYS_LISTED = 40 };

/* An array or an object that is open, outside any record. Level 0 holds the documents. */
struct level {
	bool is_array;
	size_t items;
};

struct outer_state {
	struct flat_record value;
	bool was_found;
	size_t records_served;
};

struct reader {
	const struct selection *selection;
	const struct record_sink *sink;
	struct json_stream stream;

	/*
	 * For each level, and for the value that comes next, the rest of each path: of the outer
	 * values, and then of the records.
	 */
	struct text *rests;
	size_t path_count, rest_capacity;
	struct level levels[JSON_DEPTH_LIMIT + 1];

	struct capture capture;
	struct flat_record record;
	struct outer_state *outer;
	size_t record_count;
	bool any_token, has_reached;
	bool lacks_path;     /* the document at hand, so far */
	size_t lacking_line; /* where the first document that lacks it ends */

	/* For a path that leads nowhere: the keys of the objects that came nearest to its end. */
	struct dictionary keys;
	size_t least_rest;
};

static struct text *rests_at(const struct reader *reader, size_t level)
{
	return reader->rests + level * reader->path_count;
}

static struct text records_rest(const struct reader *reader, size_t level)
{
	return rests_at(reader, level)[reader->path_count - 1];
}

static void give_record(struct reader *reader)
{
	reader->record_count++;
	reader->sink->record(reader->sink->context, &reader->record);
}

static bool take_captured(struct reader *reader, enum json_token token, struct text text)
{
	bool is_record = reader->capture.record == &reader->record;

	if (!capture_token(&reader->capture, &reader->stream, token, text))
		return false;
	if (is_record && !reader->capture.record)
		give_record(reader);
	return true;
}

static void give_outer(struct reader *reader, size_t index)
{
	struct outer_state *state = &reader->outer[index];

	if (state->records_served < reader->record_count)
		reader->sink->outer(reader->sink->context, index, &state->value);
	state->records_served = reader->record_count;
	flat_start(&state->value);
}

static void note_key(struct reader *reader, struct text rest, struct text key)
{
	if (reader->has_reached || !rest.data || rest.size > reader->least_rest)
		return;
	if (rest.size < reader->least_rest)
		dictionary_free(&reader->keys);
	reader->least_rest = rest.size;
	if (reader->keys.count < MOST_KEYS_LISTED)
		dictionary_add(&reader->keys, key);
}

/* Call where the records' path is at a *, with what that stands for next. */
static void set_star(struct reader *reader, struct text rest, struct text key)
{
	size_t index = 0;

	while (reader->selection->outer[index].star_size != rest.size)
		index++;
	struct flat_record *value = &reader->outer[index].value;

	give_outer(reader, index);
	struct flat_scope top = flat_start(value);
	flat_key(value, &top, reader->selection->outer[index].name);
	flat_value(value, key);
}

static void follow_key(struct reader *reader, size_t level, struct text key)
{
	note_key(reader, records_rest(reader, level), key);
	if (path_is_at_star(records_rest(reader, level)))
		set_star(reader, records_rest(reader, level), key);
	for (size_t i = 0; i < reader->path_count; i++)
		rests_at(reader, level + 1)[i] = path_after_key(rests_at(reader, level)[i], key);
}

static void follow_item(struct reader *reader, size_t level)
{
	size_t index = reader->levels[level].items++;
	char digits[FORMAT_SIZE];

	if (level > 0 && path_is_at_star(records_rest(reader, level)))
		set_star(reader, records_rest(reader, level),
		         text_between(digits, format_unsigned(digits, index)));
	for (size_t i = 0; i < reader->path_count; i++) {
		struct text rest = rests_at(reader, level)[i];

		rests_at(reader, level + 1)[i] = level > 0 ? path_after_item(rest, index) : rest;
	}
}

/* A document is an object at the top, or in an array at the top. */
static bool is_document(const struct reader *reader, size_t level)
{
	return !reader->levels[level].is_array && records_rest(reader, level).data &&
	       (level == 1 || (level == 2 && reader->levels[1].is_array));
}

static void close_level(struct reader *reader, size_t level)
{
	struct text rest = records_rest(reader, level);

	/* An empty list on the way has no records to lose. */
	if (rest.data && (reader->levels[level].is_array ? reader->levels[level].items == 0
	                                                 : path_is_at_star(rest)))
		reader->lacks_path = false;
	if (is_document(reader, level) && reader->lacks_path && reader->lacking_line == 0)
		reader->lacking_line = json_stream_here(&reader->stream)->line;
	for (size_t i = 0; i < reader->selection->outer_count; i++)
		if (!reader->levels[level].is_array &&
		    rests_at(reader, level)[i].size == reader->selection->outer[i].own_size)
			give_outer(reader, i);
}

static bool open_level(struct reader *reader, size_t level, enum json_token token)
{
	if (token != JSON_ARRAY && token != JSON_OBJECT)
		return true;
	reader->levels[level] = (struct level){token == JSON_ARRAY};
	reader->rests = grow(reader->rests, &reader->rest_capacity,
	                     (level + 2) * reader->path_count, sizeof *reader->rests);
	reader->lacks_path = reader->lacks_path || is_document(reader, level);
	return true;
}

static bool start_outer(struct reader *reader, size_t index, enum json_token token,
                        struct text text)
{
	const struct outer_value *wanted = &reader->selection->outer[index];
	struct outer_state *state = &reader->outer[index];

	if (state->value.count > 0)
		return input_fail(json_stream_here(&reader->stream),
		                  "--with %s has several values for one record; choose an array's "
		                  "item by its number, as in caches.0.size",
		                  quote(path_shown(wanted->path)).string);
	state->was_found = true;
	capture_named(&reader->capture, &state->value, wanted->name);
	return take_captured(reader, token, text);
}

/* Whether this is the first item of an array that is itself an item at the end of the path. */
static bool starts_inner_array(const struct reader *reader, size_t level)
{
	return level > 1 && reader->levels[level].is_array && reader->levels[level].items == 1 &&
	       reader->levels[level - 1].is_array &&
	       path_is_reached(records_rest(reader, level - 1));
}

/* The value is at the end of the records' path, or in the arrays there. */
static bool start_record(struct reader *reader, size_t level, enum json_token token,
                         struct text text)
{
	reader->has_reached = true;
	reader->lacks_path = false;
	if (token == JSON_ARRAY)
		return open_level(reader, level + 1, token);
	if (token == JSON_OBJECT) {
		capture_members(&reader->capture, &reader->record, token);
		return true;
	}
	if (starts_inner_array(reader, level)) {
		capture_members(&reader->capture, &reader->record, JSON_ARRAY);
		return take_captured(reader, token, text);
	}
	if (token != JSON_NULL) {
		capture_named(&reader->capture, &reader->record, reader->selection->scalar_name);
		return take_captured(reader, token, text);
	}
	/* Elsewhere a null stands in place of the array. */
	if (reader->levels[level].is_array || path_is_at_star(records_rest(reader, level))) {
		flat_start(&reader->record);
		give_record(reader);
	}
	return true;
}

static bool start_value(struct reader *reader, size_t level, enum json_token token,
                        struct text text)
{
	reader->any_token = true;
	if (level == 0 && token != JSON_ARRAY && token != JSON_OBJECT)
		return input_fail(json_stream_here(&reader->stream),
		                  "%s is not a JSON object or array",
		                  quote(token == JSON_NULL ? text_of("null") : text).string);
	if (reader->levels[level].is_array)
		follow_item(reader, level);
	if (path_is_reached(records_rest(reader, level + 1)))
		return start_record(reader, level, token, text);
	for (size_t i = 0; i < reader->selection->outer_count; i++)
		if (path_is_reached(rests_at(reader, level + 1)[i]))
			return start_outer(reader, i, token, text);
	return open_level(reader, level + 1, token);
}

static bool take(struct json_stream *stream, enum json_token token, struct text text)
{
	struct reader *reader = stream->context;

	if (reader->capture.record)
		return take_captured(reader, token, text);
	if (token == JSON_KEY)
		follow_key(reader, stream->depth, text);
	else if (token == JSON_END)
		close_level(reader, stream->depth + 1);
	else
		return start_value(reader, stream->depth, token, text);
	return true;
}

static void conclude(struct reader *reader)
{
	const struct selection *selection = reader->selection;
	struct input *input = reader->stream.input;

	if (reader->stream.is_cut)
		input_fail_cut(input, "the input ends in the middle of the JSON");
	else if (!reader->any_token)
		input_fail_cut(input, "the input is empty");
	else if (!reader->has_reached && reader->keys.count > 0)
		input_fail(input, "there is nothing at --records %s; the keys on the way are: %s",
		           quote(path_shown(selection->records)).string,
		           names_list(&reader->keys).string);
	else if (!reader->has_reached)
		input_fail(input, "there is nothing at --records %s",
		           quote(path_shown(selection->records)).string);
	if (reader->lacking_line > 0 && !selection->is_optional &&
	    (!input->failure || input->cut)) {
		free(input->failure); /* a cut may be forgiven, and must not hide this */
		input->failure = NULL;
		input->line = reader->lacking_line;
		input_fail(input,
		           "the document that ends here has nothing at --records %s; --optional "
		           "passes over such documents",
		           quote(path_shown(selection->records)).string);
	}
	for (size_t i = 0; i < selection->outer_count; i++) {
		if (reader->capture.record == &reader->outer[i].value)
			flat_start(reader->capture.record); /* it is cut */
		give_outer(reader, i);
		if (selection->outer[i].path.data && !reader->outer[i].was_found && !input->failure)
			input_warn(input, "there is nothing at --with %s",
			           quote(path_shown(selection->outer[i].path)).string);
	}
}

bool records_take_script(struct input *input)
{
	static const char start[] = "window.BENCHMARK_DATA";

	input_begin_text(input);
	struct text rest = input_peek(input, 2 * sizeof start), all = rest;
	if (!text_take(&rest, start))
		return false;
	text_take(&rest, " ");
	return text_take(&rest, "=") && input_skip(input, all.size - rest.size) > 0;
}

void records_read(struct input *input, const struct selection *selection,
                  const struct record_sink *sink)
{
	struct reader *reader = allocate(1, sizeof *reader);

	reader->selection = selection;
	reader->sink = sink;
	reader->stream = (struct json_stream){input, take, reader};
	reader->path_count = selection->outer_count + 1;
	reader->outer = allocate(selection->outer_count, sizeof *reader->outer);
	reader->least_rest = SIZE_MAX;
	open_level(reader, 0, JSON_ARRAY);
	for (size_t i = 0; i < selection->outer_count; i++)
		reader->rests[i] = selection->outer[i].path;
	reader->rests[selection->outer_count] = selection->records;

	json_stream_read(&reader->stream);
	conclude(reader);

	for (size_t i = 0; i < selection->outer_count; i++)
		flat_free(&reader->outer[i].value);
	flat_free(&reader->record);
	dictionary_free(&reader->keys);
	free(reader->outer);
	free(reader->rests);
	free(reader);
}
