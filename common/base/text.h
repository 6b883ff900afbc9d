/* A borrowed run of bytes. It may hold NUL and need not end in one. */
#ifndef COMMON_BASE_TEXT_H
#define COMMON_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct text {
	const char *data;
	size_t size;
};

static inline struct text text_of(const char *string)
{
	return (struct text){string, strlen(string)};
}

static inline struct text text_between(const char *start, const char *end)
{
	return (struct text){start, (size_t)(end - start)};
}

/* The bytes of an object with no padding in it, to serve as a key; or of any, to be stored. */
#define TEXT_OF_OBJECT(object) ((struct text){(const char *)&(object), sizeof(object)})

static inline const char *text_end(struct text text)
{
	return text.data + text.size;
}

/* All but the first `count` bytes, which must exist. */
static inline struct text text_after(struct text text, size_t count)
{
	return (struct text){text.data + count, text.size - count};
}

static inline bool text_equal(struct text a, struct text b)
{
	return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool text_is(struct text text, const char *string)
{
	return text_equal(text, text_of(string));
}

static inline bool text_starts(struct text text, const char *prefix)
{
	size_t size = strlen(prefix);

	return text.size >= size && text_is((struct text){text.data, size}, prefix);
}

static inline bool text_ends(struct text text, const char *suffix)
{
	size_t size = strlen(suffix);

	return text.size >= size && text_is(text_after(text, text.size - size), suffix);
}

static inline bool is_blank(char byte)
{
	return byte == ' ' || byte == '\t';
}

static inline bool is_digit(char byte)
{
	return byte >= '0' && byte <= '9';
}

/* Without the spaces and tabs at either end. */
static inline struct text text_trim(struct text text)
{
	while (text.size > 0 && is_blank(text.data[text.size - 1]))
		text.size--;
	while (text.size > 0 && is_blank(text.data[0]))
		text = text_after(text, 1);
	return text;
}

/* The first place of `byte` or `needle`, or NULL. */
static inline const char *text_find_byte(struct text text, char byte)
{
	return text.size > 0 ? memchr(text.data, byte, text.size) : NULL;
}
const char *text_find(struct text text, const char *needle);

/* Orders bytewise, like strcmp. */
int text_compare(struct text a, struct text b);

/* Equal but for the case of ASCII letters. */
bool text_equal_folded(struct text a, struct text b);

/* Takes `prefix` off the front of `text`, if it is there. */
bool text_take(struct text *text, const char *prefix);

/* Takes `suffix` off the end of `text`, if it is there. */
static inline bool text_take_end(struct text *text, const char *suffix)
{
	bool found = text_ends(*text, suffix);

	text->size -= found ? strlen(suffix) : 0;
	return found;
}

/* Takes the decimal digits that start `rest` off it. There may be none. */
static inline struct text text_digits(struct text *rest)
{
	struct text digits = {rest->data, 0};

	while (digits.size < rest->size && is_digit(rest->data[digits.size]))
		digits.size++;
	*rest = text_after(*rest, digits.size);
	return digits;
}

/* Takes the next blank-separated word off `rest`. It is empty when none is left. */
struct text text_word(struct text *rest);

/* Takes `rest` up to and including `separator` (or all of it), and returns what came before. */
struct text text_cut(struct text *rest, char separator);

/* Reads a whole text of decimal digits; the signed form allows a minus. False on overflow. */
bool text_to_unsigned(struct text text, uint64_t *value);
bool text_to_integer(struct text text, int64_t *value);

/* The length of the UTF-8 character that starts `text`, or 0 if none does. */
size_t text_utf8_step(struct text text);
bool text_is_utf8(struct text text);
bool text_is_ascii(struct text text);

/* A NUL-terminated copy that the caller frees. */
char *text_copy(struct text text);

#endif
