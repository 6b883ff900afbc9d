/*
 * Values as strings of bytes that memcmp() puts in order: numbers, then text, then the last place.
 * No string is the start of another, so that several in a row order by the first that differs.
 */
#ifndef COMMON_TABLE_PLACE_H
#define COMMON_TABLE_PLACE_H

#include "common/base/buffer.h"
#include "common/number/number.h"

/* The number must be present. Equal ones, such as 1.50 and 15e-1, give the same bytes. */
void place_add_number(struct buffer *place, struct number number);

/* Text without NUL, by its bytes. */
void place_add_bytes(struct buffer *place, struct text text);

/* The same, but runs of digits go by their value: r09, r9, r10. The text must be padded. */
void place_add_name(struct buffer *place, struct text text);

/* After every value, reversed or not. */
void place_add_last(struct buffer *place);

/* Turns round the order of the value that was added from `start` on. */
void place_reverse(struct buffer *place, size_t start);

#endif
