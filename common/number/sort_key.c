#include "common/number/sort_key.h"

#include <ctype.h>
#include <endian.h>

#include "common/base/memory.h"
#include "common/base/scan.h"
#include "common/number/format.h"

/* First bytes. A number starts with 16 bits that lie on either side of ZERO by its size. */
enum { ZERO = 0x4000, LARGEST = 0x2000, TEXT = 0x80, LAST = 0xff };

/* Inside a name. A numeral that goes on past a dot comes after any that stops there. */
enum { BEFORE_RELEASE = 1, NUMERAL_END = 2, DOT = 0xfe };

static void invert(char *from, const char *to)
{
	for (; from < to; from++)
		*from = (char)~*from;
}

/* Two digits to a byte. Its lowest bit says that more follow. */
static char *put_pairs(char *out, char *digits, char *end)
{
	while (end[-1] == '0')
		end--;
	*end = '0';
	for (; digits < end; digits += 2)
		*out++ = (char)(20 * (digits[0] - '0') + 2 * (digits[1] - '0') + 1);
	out[-1]--;
	return out;
}

void sort_key_add_number(struct buffer *key, struct number number)
{
	char *start = buffer_reserve(key, 2 + NUMBER_DIGITS), *end = start + 2;
	int size = LARGEST;

	if (number.kind == NUMBER_FINITE && number.digits != 0) {
		char digits[FORMAT_SIZE];
		char *last = format_finite(digits, (int128)magnitude_of(number.digits), 0);

		size = LARGEST / 2 + (int)(last - digits) + number.exponent;
		end = put_pairs(end, digits, last);
	}
	if (number.digits < 0)
		invert(start + 2, end);
	uint16_t head = htobe16((uint16_t)(ZERO + number_sign(number) * size));
	memcpy(start, &head, sizeof head);
	key->size += (size_t)(end - start);
}

void sort_key_add_bytes(struct buffer *key, struct text text)
{
	buffer_add_byte(key, (char)TEXT);
	buffer_add(key, text);
	buffer_add_byte(key, '\0');
}

/* A name on its way into a key. */
struct name {
	struct text whole, rest;
	char *out;
	bool lost_zeros;
	enum dotted first;
};

/* A digit that stands for them all against other bytes, then their count, then the digits. */
static void put_integer(struct name *name, struct text digits)
{
	for (; digits.size > 1 && digits.data[0] == '0'; name->lost_zeros = true)
		digits = text_after(digits, 1);
	size_t count = digits.size;
	*name->out++ = '0';
	for (; count >= UINT8_MAX; count -= UINT8_MAX)
		*name->out++ = (char)UINT8_MAX;
	*name->out++ = (char)count;
	name->out = copy_padded(name->out, digits);
}

static void put_fraction(struct name *name, struct text digits)
{
	for (; text_ends(digits, "0"); name->lost_zeros = true)
		digits.size--;
	if (digits.size == 0)
		return;
	*name->out++ = (char)DOT;
	name->out = copy_padded(name->out, digits);
	*name->out++ = NUMERAL_END;
}

/* Takes a dot and the digits after it, if there are any. */
static bool take_part(struct text *rest, struct text *digits)
{
	if (rest->size < 2 || rest->data[0] != '.' || !is_digit(rest->data[1]))
		return false;
	*rest = text_after(*rest, 1);
	*digits = text_digits(rest);
	return true;
}

static bool is_before_release(struct text rest)
{
	static const char *const marks[] = {"alpha", "beta", "dev", "pre", "rc"};

	(void)(text_take(&rest, "-") || text_take(&rest, ".") || text_take(&rest, "~"));
	for (size_t i = 0; i < COUNT_OF(marks); i++)
		if (text_starts(rest, marks[i]))
			return true;
	return false;
}

static bool follows_v(const struct name *name, const char *numeral)
{
	size_t before = (size_t)(numeral - name->whole.data);

	return before > 0 && tolower((unsigned char)numeral[-1]) == 'v' &&
	       (before == 1 || !isalpha((unsigned char)numeral[-2]));
}

static enum dotted shape_of(const struct name *name, struct text whole, struct text part,
                            struct text rest)
{
	if (take_part(&rest, &part) || follows_v(name, whole.data))
		return DOTTED_VERSION;
	if (part.size == 1)
		return DOTTED_ONE_DIGIT;
	return text_ends(part, "0") && !text_is(whole, "0") ? DOTTED_ZERO_LAST : DOTTED_OTHER;
}

static void put_numeral(struct name *name, enum versions versions)
{
	struct text whole = text_digits(&name->rest), part;

	put_integer(name, whole);
	if (!take_part(&name->rest, &part))
		return;
	enum dotted shape = shape_of(name, whole, part, name->rest);
	bool is_first = name->first == DOTTED_NONE;
	name->first = is_first ? shape : name->first;
	if (shape != DOTTED_VERSION && versions < (is_first ? VERSIONS_FIRST : VERSIONS_ALL)) {
		put_fraction(name, part);
		return;
	}
	do {
		*name->out++ = (char)DOT;
		put_integer(name, part);
	} while (take_part(&name->rest, &part));
	*name->out++ = is_before_release(name->rest) ? BEFORE_RELEASE : NUMERAL_END;
}

/* Takes off `rest` what comes before its first digit, or a vector's worth of that. */
static struct text take_letters(struct text *rest)
{
	size_t size = scan_first(scan_range(rest->data, '0', '9'));
	struct text letters = {rest->data, size < rest->size ? size : rest->size};

	*rest = text_after(*rest, letters.size);
	return letters;
}

enum dotted sort_key_add_name(struct buffer *key, struct text text, enum versions versions)
{
	char *start = buffer_reserve(key, 3 * text.size + 2);
	struct name name = {text, text, start};

	*name.out++ = (char)TEXT;
	while (name.rest.size > 0) {
		name.out = copy_padded(name.out, take_letters(&name.rest));
		if (name.rest.size > 0 && is_digit(name.rest.data[0]))
			put_numeral(&name, versions);
	}
	*name.out++ = '\0';
	key->size += (size_t)(name.out - start);
	/* r09 and r9 are different names, whose rows must not mingle. */
	if (name.lost_zeros)
		sort_key_add_bytes(key, text);
	else
		sort_key_add_last(key);
	return name.first;
}

void sort_key_add_last(struct buffer *key)
{
	buffer_add_byte(key, (char)LAST);
}

void sort_key_reverse(struct buffer *key, size_t start)
{
	invert(key->data + start, key->data + key->size);
}
