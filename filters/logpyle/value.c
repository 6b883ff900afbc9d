#include "filters/logpyle/value.h"

#include <math.h>

#include "common/number/format.h"
#include "filters/logpyle/pickle.h"

/* Shared and circular members would let a few bytes print without end. */
enum { MOST_DEPTH = 64, MOST_GROWTH = 64 };

static void print_integer(struct buffer *out, int64_t integer)
{
	char digits[FORMAT_SIZE];

	buffer_add(out, text_between(digits, format_integer(digits, integer)));
}

static void print_real(struct buffer *out, double real)
{
	char digits[FORMAT_SIZE];
	struct text text = text_between(digits, format_double(digits, real));

	buffer_add(out, text);
	if (isfinite(real) && !text_find_byte(text, '.') && !text_find_byte(text, 'e'))
		buffer_add_string(out, ".0");
}

/* At most 255 bytes, each worth under three digits. A negative is its inverse plus one. */
static void print_long(struct buffer *out, struct text bytes)
{
	bool negative = (unsigned char)bytes.data[bytes.size - 1] >= 0x80;
	unsigned char digits[3 * 255];
	size_t count = 0;

	for (size_t i = bytes.size; i-- > 0;) {
		unsigned carry = (unsigned char)bytes.data[i];

		if (negative)
			carry = 255 - carry + (i == 0);
		for (size_t at = 0; at < count || carry > 0 || count == 0; at++) {
			if (at == count)
				digits[count++] = 0;
			carry += 256U * digits[at];
			digits[at] = (unsigned char)(carry % 10);
			carry /= 10;
		}
	}
	buffer_add_string(out, negative ? "-" : "");
	while (count > 0)
		buffer_add_byte(out, (char)('0' + digits[--count]));
}

static void print_quoted(struct buffer *out, struct text text, bool is_bytes)
{
	static const char letters[256] = {['\t'] = 't', ['\n'] = 'n', ['\r'] = 'r', ['\\'] = '\\'};
	char mark = text_find_byte(text, '\'') && !text_find_byte(text, '"') ? '"' : '\'';

	buffer_printf(out, "%s%c", is_bytes ? "b" : "", mark);
	for (size_t i = 0; i < text.size; i++) {
		unsigned char byte = (unsigned char)text.data[i];

		if (letters[byte] || text.data[i] == mark)
			buffer_printf(out, "\\%c", letters[byte] ? letters[byte] : mark);
		else if (byte < ' ' || byte == 0x7f || (byte > 0x7f && is_bytes))
			buffer_printf(out, "\\x%02x", byte);
		else
			buffer_add_byte(out, text.data[i]);
	}
	buffer_add_byte(out, mark);
}

static bool print(struct buffer *out, const struct object *object, int depth, size_t limit);

static bool print_members(struct buffer *out, const struct object *object, const char *brackets,
                          int depth, size_t limit)
{
	buffer_add_byte(out, brackets[0]);
	for (size_t i = 0; i < object->members.count; i++) {
		if (i > 0)
			buffer_add_string(out,
			                  object->kind == OBJECT_DICTIONARY && i % 2 ? ": " : ", ");
		if (depth == MOST_DEPTH || out->size > limit ||
		    !print(out, object->members.items[i], depth + 1, limit))
			return false;
	}
	if (object->kind == OBJECT_TUPLE && object->members.count == 1)
		buffer_add_byte(out, ',');
	buffer_add_byte(out, brackets[1]);
	return true;
}

/* Python's repr(). */
static bool print(struct buffer *out, const struct object *object, int depth, size_t limit)
{
	switch (object->kind) {
	case OBJECT_NONE:
	case OBJECT_MARK:
		buffer_add_string(out, "None");
		break;
	case OBJECT_BOOLEAN:
		buffer_add_string(out, object->integer ? "True" : "False");
		break;
	case OBJECT_INTEGER:
		print_integer(out, object->integer);
		break;
	case OBJECT_LONG:
		print_long(out, object->text);
		break;
	case OBJECT_REAL:
		print_real(out, object->real);
		break;
	case OBJECT_STRING:
	case OBJECT_BYTES:
		print_quoted(out, object->text, object->kind == OBJECT_BYTES);
		break;
	case OBJECT_NAME:
		buffer_add(out, object->text);
		break;
	case OBJECT_LIST:
		return print_members(out, object, "[]", depth, limit);
	case OBJECT_TUPLE:
		return print_members(out, object, "()", depth, limit);
	case OBJECT_DICTIONARY:
		return print_members(out, object, "{}", depth, limit);
	case OBJECT_SET:
		buffer_add_string(out, object->members.count ? "" : "set");
		return print_members(out, object, object->members.count ? "{}" : "()", depth,
		                     limit);
	}
	return true;
}

void value_set_text(struct value *value, enum value_kind kind, struct text text)
{
	value->kind = kind;
	buffer_set(&value->text, text);
}

void value_set_integer(struct value *value, int64_t integer)
{
	value_set_text(value, VALUE_INTEGER, text_of(""));
	value->integer = integer;
	print_integer(&value->text, integer);
}

void value_set_real(struct value *value, double real)
{
	value_set_text(value, VALUE_REAL, text_of(""));
	value->real = real;
	print_real(&value->text, real);
}

static bool set_object(struct value *value, const struct object *object, size_t limit)
{
	switch (object->kind) {
	case OBJECT_NONE:
		value_set_text(value, VALUE_NONE, text_of(""));
		return true;
	case OBJECT_INTEGER:
		value_set_integer(value, object->integer);
		return true;
	case OBJECT_REAL:
		value_set_real(value, object->real);
		return true;
	case OBJECT_STRING:
		value_set_text(value, VALUE_STRING, object->text);
		return true;
	case OBJECT_BYTES:
		value_set_text(value, VALUE_BYTES, object->text);
		return true;
	case OBJECT_BOOLEAN:
		value_set_text(value, VALUE_BOOLEAN, text_of(object->integer ? "True" : "False"));
		value->integer = object->integer;
		return true;
	default:
		value_set_text(value, VALUE_OTHER, text_of(""));
		return print(&value->text, object, 0, limit);
	}
}

void value_unpickle(struct value *value, struct text pickle)
{
	struct objects made = {0};
	const struct object *object = pickle_load(pickle, &made);

	if (!object || !set_object(value, object, MOST_GROWTH * pickle.size))
		value_set_text(value, VALUE_OTHER, text_of(VALUE_PLACEHOLDER));
	pickle_free(&made);
}

void value_spell_bytes(struct value *value)
{
	struct buffer bytes = value->text;

	*value = (struct value){VALUE_OTHER};
	print_quoted(&value->text, buffer_text(&bytes), true);
	buffer_free(&bytes);
}
