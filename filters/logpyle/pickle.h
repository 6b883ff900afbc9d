/* A pickle as a graph of objects, which point into it. value.h is the interface to use. */
#ifndef FILTERS_LOGPYLE_PICKLE_H
#define FILTERS_LOGPYLE_PICKLE_H

#include "common/base/text.h"

enum object_kind {
	OBJECT_NONE,
	OBJECT_BOOLEAN,
	OBJECT_INTEGER,
	OBJECT_LONG, /* `text` is its two's complement, lowest byte first */
	OBJECT_REAL,
	OBJECT_STRING,
	OBJECT_BYTES,
	OBJECT_NAME, /* of a function or class, without its module */
	OBJECT_LIST,
	OBJECT_TUPLE,
	OBJECT_DICTIONARY, /* keys and values by turns */
	OBJECT_SET,
	OBJECT_MARK, /* on the stack only */
};

struct objects {
	struct object **items;
	size_t count, capacity;
};

/* Containers may share objects, and may hold themselves. */
struct object {
	enum object_kind kind;
	union {
		int64_t integer;
		double real;
		struct text text;
	};
	struct objects members;
};

/*
 * The pickled object, or NULL if the pickle is faulty or needs a call. Either way, `made` lists
 * what pickle_free() must release.
 */
const struct object *pickle_load(struct text pickle, struct objects *made);
void pickle_free(struct objects *made);

#endif
