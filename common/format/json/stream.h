/*
 * JSON as a stream of tokens, through yajl. Numbers stay text, so they keep their digits. Several
 * documents may follow one another, as in JSON Lines. NaN and Infinity, which are not JSON but
 * which Python and C++ write, come as the numbers nan, inf and -inf. An escaped NUL, and half a
 * surrogate pair, become U+FFFD.
 */
#ifndef COMMON_FORMAT_JSON_STREAM_H
#define COMMON_FORMAT_JSON_STREAM_H

#include "common/io/input.h"

/* A level of a profile's call tree takes two. */
enum { JSON_DEPTH_LIMIT = 2016 };

enum json_token {
	JSON_NULL, /* with empty text */
	JSON_BOOLEAN,
	JSON_NUMBER,
	JSON_STRING,
	JSON_ARRAY,
	JSON_OBJECT,
	JSON_KEY,
	JSON_END, /* of the innermost array or object */
};

struct json_stream {
	struct input *input;

	/* The text is lent, and not padded. False stops the reading, as after input_fail(). */
	bool (*take)(struct json_stream *stream, enum json_token token, struct text text);
	void *context;

	size_t depth; /* how many arrays and objects are around the token */
	bool is_cut;  /* the input ended inside a value */
	struct json_parser *parser;
};

/*
 * Gives `take` every token of the input. False if the input has failed. One that only stops early
 * has not: `is_cut` says so, and the caller decides what is complete.
 */
bool json_stream_read(struct json_stream *stream);

/* For `take`: the input, set to name the token's line in its next message. */
struct input *json_stream_here(struct json_stream *stream);

#endif
