/* One JSON value, from its first token to its last, as the fields of a flat record. */
#ifndef JSON2TSV_CAPTURE_H
#define JSON2TSV_CAPTURE_H

#include "common/extract/flatten.h"
#include "common/format/json/stream.h"

/* A zeroed one is ready. */
struct capture {
	struct flat_record *record; /* NULL once the value has ended */
	size_t depth;
	struct {
		struct flat_scope scope;
		bool is_array;
	} open[JSON_DEPTH_LIMIT + 1];
	bool is_key_new; /* in its object, the last one */
	bool is_empty;   /* the innermost array or object, so far */
	uint64_t bytes;  /* at least this much of the input has been captured */
};

/* Starts a record whose fields are the members of an array or an object that has just opened. */
void capture_members(struct capture *capture, struct flat_record *record, enum json_token opening);

/* Starts a record of the value that begins with the next token, under this name. */
void capture_named(struct capture *capture, struct flat_record *record, struct text name);

/* False if the input has failed. */
bool capture_token(struct capture *capture, struct json_stream *stream, enum json_token token,
                   struct text text);

#endif
