#include "common/format/json/stream.h"

#ifdef HAVE_YAJL

#include <yajl/yajl_parse.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/base/scan.h"
#include "common/format/json/surrogate.h"

struct json_parser {
	yajl_handle yajl;
	struct text piece;  /* what yajl is reading */
	size_t token_end;   /* where in it the last token ended; 0 if none has */
	size_t lines;       /* the newlines before it */
	size_t pending;     /* bytes since the last token */
	bool in_string;     /* at the end of the last piece */
	const char *number; /* what the next null stands for, or NULL */
};

/* A longer word comes before its own start. */
static const struct word {
	const char *spelling, *number;
} words[] = {{"NaN", "nan"},      {"nan", "nan"},  {"-NaN", "nan"}, {"-nan", "nan"},
             {"Infinity", "inf"}, {"Inf", "inf"},  {"inf", "inf"},  {"-Infinity", "-inf"},
             {"-Inf", "-inf"},    {"-inf", "-inf"}};

/* The text must be padded. */
static size_t count_lines(struct text text)
{
	size_t count = 0;

	for (size_t at = 0; at < text.size; at += SCAN_WIDTH)
		for (uint64_t hits = scan_byte(text.data + at, '\n');
		     hits && at + scan_first(hits) < text.size; hits &= hits - 1)
			count++;
	return count;
}

struct input *json_stream_here(struct json_stream *stream)
{
	const struct json_parser *parser = stream->parser;
	size_t read = parser->piece.size > 0 ? yajl_get_bytes_consumed(parser->yajl) : 0;

	stream->input->line =
		parser->lines + 1 + count_lines((struct text){parser->piece.data, read});
	return stream->input;
}

static int give(void *context, enum json_token token, const void *data, size_t size)
{
	struct json_stream *stream = context;

	stream->parser->token_end = yajl_get_bytes_consumed(stream->parser->yajl);
	return stream->take(stream, token, (struct text){data, size});
}

static int on_null(void *context)
{
	const char *number = ((struct json_stream *)context)->parser->number;

	return number ? give(context, JSON_NUMBER, number, strlen(number))
	              : give(context, JSON_NULL, "", 0);
}

static int on_boolean(void *context, int value)
{
	const char *word = value ? "true" : "false";

	return give(context, JSON_BOOLEAN, word, strlen(word));
}

static int on_number(void *context, const char *digits, size_t size)
{
	return give(context, JSON_NUMBER, digits, size);
}

static int on_string(void *context, const unsigned char *bytes, size_t size)
{
	return give(context, JSON_STRING, bytes, size);
}

static int on_key(void *context, const unsigned char *bytes, size_t size)
{
	return give(context, JSON_KEY, bytes, size);
}

static int enter(struct json_stream *stream, enum json_token token)
{
	if (stream->depth == JSON_DEPTH_LIMIT)
		return input_fail(json_stream_here(stream),
		                  "the JSON is nested deeper than the limit of %d",
		                  JSON_DEPTH_LIMIT);
	int taken = give(stream, token, "", 0);
	stream->depth++;
	return taken;
}

static int on_object(void *context)
{
	return enter(context, JSON_OBJECT);
}

static int on_array(void *context)
{
	return enter(context, JSON_ARRAY);
}

static int on_end(void *context)
{
	((struct json_stream *)context)->depth--;
	return give(context, JSON_END, "", 0);
}

/* The text around the place where yajl has stopped, within its line. */
static struct text surroundings(const struct json_parser *parser)
{
	enum { REACH = 20 };
	struct text piece = parser->piece;

	if (parser->number)
		return text_of(parser->number);
	size_t stop = yajl_get_bytes_consumed(parser->yajl), start = stop - (stop > 0), end = start;

	while (start > 0 && stop - start < REACH && piece.data[start - 1] != '\n')
		start--;
	while (end < piece.size && end < stop + REACH && !strchr("\r\n", piece.data[end]))
		end++;
	return text_trim(text_between(piece.data + start, piece.data + end));
}

static void fail_syntax(struct json_stream *stream)
{
	unsigned char *message = yajl_get_error(stream->parser->yajl, false, NULL, 0);
	struct text rest = text_of(message ? (const char *)message : "");

	text_cut(&rest, ':'); /* "lexical error" or "parse error" */
	struct text cause = text_trim(text_cut(&rest, '\n'));
	cause.size -= text_ends(cause, ".");
	input_fail(json_stream_here(stream), "not JSON: %.*s, near %s", (int)cause.size, cause.data,
	           quote(surroundings(stream->parser)).string);
	yajl_free_error(stream->parser->yajl, message);
}

static bool feed(struct json_stream *stream, struct text piece)
{
	struct json_parser *parser = stream->parser;

	parser->piece = piece;
	parser->token_end = 0;
	yajl_status status =
		yajl_parse(parser->yajl, (const unsigned char *)piece.data, piece.size);
	if (status == yajl_status_error)
		fail_syntax(stream);
	parser->piece = text_of("");
	if (status != yajl_status_ok)
		return false;

	/* Each string that ends is a token, so a quote after the last token opens one. */
	struct text rest = text_after(piece, parser->token_end);
	bool any_token = parser->token_end > 0;
	parser->in_string = (parser->in_string && !any_token) || text_find_byte(rest, '"');
	parser->pending = (any_token ? 0 : parser->pending) + text_trim(rest).size;
	parser->lines += count_lines(piece);
	return parser->pending <= INPUT_LINE_LIMIT ||
	       input_fail(json_stream_here(stream), "a JSON value is over the limit of 16 MiB");
}

/* The offset in padded text of what may be one of `words` or a \u escape, from `at` on. */
static size_t find_suspect(struct text text, size_t at)
{
	for (; at < text.size; at += SCAN_WIDTH) {
		const char *bytes = text.data + at;
		uint64_t nans = (scan_byte(bytes, 'N') | scan_byte(bytes, 'n')) &
		                scan_byte(bytes + 1, 'a') &
		                (scan_byte(bytes + 2, 'N') | scan_byte(bytes + 2, 'n'));
		uint64_t hits = nans | (scan_byte(bytes + 1, 'n') & scan_byte(bytes + 2, 'f')) |
		                scan_byte(bytes, '\\');

		if (hits)
			return at + scan_first(hits);
	}
	return text.size;
}

static const struct word *word_at(struct text text)
{
	for (size_t i = 0; i < COUNT_OF(words); i++)
		if (text_starts(text, words[i].spelling))
			return &words[i];
	return NULL;
}

static bool feed_string(struct json_stream *stream, const char *string)
{
	char padded[SCAN_WIDTH] = "";

	memcpy(padded, string, strlen(string));
	return feed(stream, text_of(padded));
}

/* yajl knows none of `words`, so outside a string it gets a null in place of each. */
static bool feed_word(struct json_stream *stream, const struct word *word)
{
	struct json_parser *parser = stream->parser;

	parser->number = parser->in_string ? NULL : word->number;
	bool going = feed_string(stream, parser->in_string ? word->spelling : "null");
	parser->number = NULL;
	return going;
}

/* yajl garbles half a surrogate pair and what follows it, and text holds no NUL. */
static bool is_unfit_escape(struct text text)
{
	return text_starts(text, "\\u0000") || (surrogate_starts(text) && !surrogate_pair(text));
}

static bool feed_block(struct json_stream *stream, struct text block)
{
	const char *fed = block.data;

	for (size_t at = 0; (at = find_suspect(block, at)) < block.size;) {
		bool has_sign = at > 0 && block.data[at - 1] == '-' && block.data[at] != '\\';
		struct text rest = text_after(block, at - has_sign);
		const struct word *word = word_at(rest);

		if (!word && !is_unfit_escape(rest)) {
			at += surrogate_pair(rest) ? 2 * ESCAPE_SIZE : rest.data[0] == '\\' ? 2 : 1;
			continue;
		}
		if (!feed(stream, text_between(fed, rest.data)) ||
		    !(word ? feed_word(stream, word) : feed_string(stream, "\\ufffd")))
			return false;
		fed = rest.data + (word ? strlen(word->spelling) : ESCAPE_SIZE);
		at = (size_t)(fed - block.data);
	}
	return feed(stream, text_between(fed, text_end(block)));
}

/* What is buffered, up to a byte that can be in the middle of no word and of no escape. */
static struct text next_block(struct input *input)
{
	for (size_t wanted = 1;;) {
		struct text all = input_peek(input, wanted), block = all;

		while (block.size > 0 && !strchr(",: \n\"[]}", text_end(block)[-1]))
			block.size--;
		if (block.size > 0)
			return block;
		if (all.size < wanted || all.size > INPUT_LINE_LIMIT)
			return all;
		wanted = 2 * all.size < INPUT_LINE_LIMIT ? 2 * all.size : INPUT_LINE_LIMIT + 1;
	}
}

/* Such a block is the last, and the input is cut there. */
static bool is_half_a_word(const struct json_stream *stream, struct text block)
{
	for (size_t i = 0; i < COUNT_OF(words) && stream->depth > 0; i++)
		if (block.size < strlen(words[i].spelling) &&
		    memcmp(block.data, words[i].spelling, block.size) == 0)
			return true;
	return false;
}

/* Inside a value the input is cut. Outside, a blank ends a last number, or shows half a word. */
static void finish(struct json_stream *stream)
{
	struct json_parser *parser = stream->parser;

	stream->is_cut = stream->depth > 0 || parser->in_string;
	if (!stream->is_cut)
		feed_string(stream, " ");
}

bool json_stream_read(struct json_stream *stream)
{
	static const yajl_callbacks callbacks = {.yajl_null = on_null,
	                                         .yajl_boolean = on_boolean,
	                                         .yajl_number = on_number,
	                                         .yajl_string = on_string,
	                                         .yajl_map_key = on_key,
	                                         .yajl_start_map = on_object,
	                                         .yajl_start_array = on_array,
	                                         .yajl_end_map = on_end,
	                                         .yajl_end_array = on_end};
	struct json_parser parser = {yajl_alloc(&callbacks, NULL, stream), text_of("")};
	struct input *input = stream->input;
	bool going = true;

	if (!parser.yajl)
		die("out of memory");
	stream->parser = &parser;
	yajl_config(parser.yajl, yajl_allow_multiple_values, true);
	input_begin_text(input);
	for (struct text block; going && (block = next_block(input)).size > 0;
	     input_skip(input, block.size))
		going = is_half_a_word(stream, block) || feed_block(stream, block);
	if (going)
		finish(stream);
	yajl_free(parser.yajl);
	stream->parser = NULL;
	input->line = 0;
	return !input->failure;
}

#else

bool json_stream_read(struct json_stream *stream)
{
	return input_fail(stream->input,
	                  "this is JSON, and perfpipe was built without yajl, which reads it");
}

struct input *json_stream_here(struct json_stream *stream)
{
	return stream->input;
}

#endif
