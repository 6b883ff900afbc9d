/*
 * Values as strings of bytes that memcmp() puts in order: numbers, then text, then the last key.
 * No key is the start of another, so that several in a row order by the first that differs.
 */
#ifndef COMMON_NUMBER_SORT_KEY_H
#define COMMON_NUMBER_SORT_KEY_H

#include "common/base/buffer.h"
#include "common/number/number.h"

/* The number must be present. Equal ones, such as 1.50 and 15e-1, give the same bytes. */
void sort_key_add_number(struct buffer *key, struct number number);

/* Text without NUL, by its bytes. */
void sort_key_add_bytes(struct buffer *key, struct text text);

/* Which numerals of the form 1.10 are versions. Those of more parts, or after a v, always are. */
enum versions { VERSIONS_PLAIN, VERSIONS_FIRST, VERSIONS_ALL };

/* What the first numeral with a dot in a name is like. */
enum dotted {
	DOTTED_NONE,
	DOTTED_ONE_DIGIT = 1, /* 3.9 */
	DOTTED_ZERO_LAST = 2, /* 3.10, but not 0.10 */
	DOTTED_OTHER = 4,     /* 3.25 */
	DOTTED_VERSION = 8,   /* 3.9.2 or v3.9 */
};

/*
 * Padded text in its natural order, where numerals go by their value: r09, r9, r10; dt0.25, dt0.5;
 * v1.9.2, v1.10.0-rc1, v1.10.0.
 */
enum dotted sort_key_add_name(struct buffer *key, struct text text, enum versions versions);

/* After every value, reversed or not. */
void sort_key_add_last(struct buffer *key);

/* Turns round the order of the value that was added from `start` on. */
void sort_key_reverse(struct buffer *key, size_t start);

#endif
