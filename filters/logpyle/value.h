/* The Python values that logpyle pickles. They are decoded as data: nothing is ever called. */
#ifndef FILTERS_LOGPYLE_VALUE_H
#define FILTERS_LOGPYLE_VALUE_H

#include "common/base/buffer.h"

enum value_kind {
	VALUE_NONE,
	VALUE_BOOLEAN,
	VALUE_INTEGER,
	VALUE_REAL,
	VALUE_STRING,
	VALUE_BYTES,
	VALUE_OTHER, /* a container, an integer past 64 bits, a function's name, the placeholder */
};

/* A zeroed value is None. */
struct value {
	enum value_kind kind;
	int64_t integer; /* or boolean */
	double real;
	struct buffer text; /* as Python prints it, but bytes are as they are and None is empty */
};

#define VALUE_PLACEHOLDER "<undecoded pickle>"

/* Each replaces what `value` held. A pickle that cannot be decoded gives the placeholder. */
void value_unpickle(struct value *value, struct text pickle);
void value_set_integer(struct value *value, int64_t integer);
void value_set_real(struct value *value, double real);
void value_set_text(struct value *value, enum value_kind kind, struct text text);

/* Turns bytes into the text that Python prints for them, b'...'. */
void value_spell_bytes(struct value *value);

static inline void value_free(struct value *value)
{
	buffer_free(&value->text);
}

#endif
