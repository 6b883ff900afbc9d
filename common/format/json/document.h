/* A JSON document in memory. Numbers stay text, so they keep their digits. */
#ifndef COMMON_FORMAT_JSON_DOCUMENT_H
#define COMMON_FORMAT_JSON_DOCUMENT_H

#include "common/base/dictionary.h"
#include "common/format/json/stream.h"

/* Values lie in document order, each followed by those inside it. */
struct json_value {
	uint32_t extent; /* how many values, with itself */
	uint32_t key;    /* in an object; a number of `keys` */
	uint32_t size;
	uint8_t kind;  /* an enum json_token, up to JSON_OBJECT */
	bool is_cut;   /* the input stops inside it */
	size_t offset; /* of a scalar's text */
};

/* A zeroed one is empty and ready. */
struct json {
	struct json_value *values; /* the first is the root */
	size_t count, capacity;
	struct dictionary keys;
	struct buffer texts;
};

/* Reads the whole input. False if it failed; one that only stops early gives a root that is cut. */
bool json_read(struct json *json, struct input *input);
void json_free(struct json *json);

/* These take NULL for a value that is absent, and give NULL or empty text for what is. */

/* Walks an array or an object: `previous` is NULL at first. */
const struct json_value *json_next(const struct json_value *parent,
                                   const struct json_value *previous);
const struct json_value *json_member(const struct json *json, const struct json_value *object,
                                     const char *key);
struct text json_key(const struct json *json, const struct json_value *member);
struct text json_text(const struct json *json, const struct json_value *scalar);

#endif
