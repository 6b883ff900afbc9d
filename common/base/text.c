#include "common/base/text.h"

#include <ctype.h>

#include "common/base/memory.h"

const char *text_find(struct text text, const char *needle)
{
	return text.size > 0 ? memmem(text.data, text.size, needle, strlen(needle)) : NULL;
}

int text_compare(struct text a, struct text b)
{
	size_t shared = a.size < b.size ? a.size : b.size;
	int order = shared > 0 ? memcmp(a.data, b.data, shared) : 0;

	return order != 0 ? order : (a.size > b.size) - (a.size < b.size);
}

bool text_equal_folded(struct text a, struct text b)
{
	if (a.size != b.size)
		return false;
	for (size_t i = 0; i < a.size; i++)
		if (tolower((unsigned char)a.data[i]) != tolower((unsigned char)b.data[i]))
			return false;
	return true;
}

bool text_take(struct text *text, const char *prefix)
{
	if (!text_starts(*text, prefix))
		return false;
	*text = text_after(*text, strlen(prefix));
	return true;
}

struct text text_word(struct text *rest)
{
	size_t start = 0;

	while (start < rest->size && is_blank(rest->data[start]))
		start++;
	size_t end = start;
	while (end < rest->size && !is_blank(rest->data[end]))
		end++;
	if (end == 0)
		return *rest;
	struct text word = {rest->data + start, end - start};
	*rest = text_after(*rest, end);
	return word;
}

struct text text_cut(struct text *rest, char separator)
{
	struct text whole = *rest;
	const char *found = text_find_byte(whole, separator);

	if (!found) {
		rest->size = 0;
		return whole;
	}
	*rest = text_between(found + 1, text_end(whole));
	return text_between(whole.data, found);
}

bool text_to_unsigned(struct text text, uint64_t *value)
{
	uint64_t total = 0;

	for (size_t i = 0; i < text.size; i++)
		if (!is_digit(text.data[i]) || __builtin_mul_overflow(total, 10, &total) ||
		    __builtin_add_overflow(total, text.data[i] - '0', &total))
			return false;
	*value = total;
	return text.size > 0;
}

bool text_to_integer(struct text text, int64_t *value)
{
	int sign = text_take(&text, "-") ? -1 : 1;
	uint64_t magnitude;

	return text_to_unsigned(text, &magnitude) &&
	       !__builtin_mul_overflow(magnitude, sign, value);
}

size_t text_utf8_step(struct text text)
{
	static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
	const unsigned char *bytes = (const unsigned char *)text.data;

	if (text.size == 0)
		return 0;
	if (bytes[0] < 0x80)
		return 1;
	size_t size = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
	if (bytes[0] < 0xc0 || bytes[0] > 0xf4 || size > text.size)
		return 0;
	uint32_t code = bytes[0] & (0x7fU >> size);
	for (size_t i = 1; i < size; i++) {
		if ((bytes[i] & 0xc0) != 0x80)
			return 0;
		code = code << 6 | (bytes[i] & 0x3fU);
	}
	bool surrogate = code >= 0xd800 && code <= 0xdfff;
	return code >= least[size] && code <= 0x10ffff && !surrogate ? size : 0;
}

/* Skips ASCII by words, since whole blocks of input come here. */
static struct text after_ascii(struct text text)
{
	for (uint64_t words[4]; text.size >= sizeof words; text = text_after(text, sizeof words)) {
		memcpy(words, text.data, sizeof words);
		if ((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080)
			break;
	}
	while (text.size > 0 && (unsigned char)text.data[0] < 0x80)
		text = text_after(text, 1);
	return text;
}

bool text_is_ascii(struct text text)
{
	return after_ascii(text).size == 0;
}

bool text_is_utf8(struct text text)
{
	text = after_ascii(text);
	for (size_t step; (step = text_utf8_step(text)) > 0;)
		text = after_ascii(text_after(text, step));
	return text.size == 0;
}

char *text_copy(struct text text)
{
	char *copy = allocate(text.size + 1, 1);

	if (text.size > 0)
		memcpy(copy, text.data, text.size);
	return copy;
}
