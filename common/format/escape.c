#include "common/format/escape.h"

#include "common/base/memory.h"

/* Takes the letters and digits that start `rest` off it. */
static struct text take_plain(struct text *rest)
{
	struct text plain = {rest->data, 0};

	while (plain.size < rest->size && (is_digit(plain.data[plain.size]) ||
	                                   (unsigned)(plain.data[plain.size] | 0x20) - 'a' < 26))
		plain.size++;
	*rest = text_after(*rest, plain.size);
	return plain;
}

void escape(struct buffer *out, struct text text, const struct escape_rules *rules)
{
	for (struct text rest = text; rest.size > 0;) {
		buffer_add(out, take_plain(&rest));
		if (rest.size == 0)
			break;
		unsigned char byte = (unsigned char)rest.data[0];
		bool is_ascii = byte < COUNT_OF(rules->ascii);
		size_t size = is_ascii ? 1 : text_utf8_step(rest);
		struct text bytes = {rest.data, size > 0 ? size : 1};

		rest = text_after(rest, bytes.size);
		if (is_ascii && rules->ascii[byte])
			buffer_add_string(out, rules->ascii[byte]);
		else
			rules->write_other(
				out, (struct character){bytes, size == 0,
			                                text_between(text.data, bytes.data), rest});
	}
}

bool escape_is_unfit(struct character character)
{
	return character.is_stray || (unsigned char)character.bytes.data[0] < ' ' ||
	       text_is(character.bytes, "\xef\xbf\xbe") || text_is(character.bytes, "\xef\xbf\xbf");
}

static void write_xml(struct buffer *out, struct character character)
{
	buffer_add(out, escape_is_unfit(character) ? text_of("\ufffd") : character.bytes);
}

void escape_xml(struct buffer *out, struct text text)
{
	static const struct escape_rules rules = {{['&'] = "&amp;",
	                                           ['<'] = "&lt;",
	                                           ['>'] = "&gt;",
	                                           ['"'] = "&quot;",
	                                           ['\t'] = "&#9;",
	                                           ['\n'] = "&#10;",
	                                           ['\r'] = "&#13;"},
	                                          write_xml};

	escape(out, text, &rules);
}

static void write_json(struct buffer *out, struct character character)
{
	unsigned char byte = (unsigned char)character.bytes.data[0];

	if (character.is_stray || byte < ' ')
		buffer_printf(out, "\\u%04x", character.is_stray ? 0xfffdU : byte);
	else
		buffer_add(out, character.bytes);
}

void escape_json(struct buffer *out, struct text text)
{
	static const struct escape_rules rules = {{['"'] = "\\\"", ['\\'] = "\\\\"}, write_json};

	buffer_add_byte(out, '"');
	escape(out, text, &rules);
	buffer_add_byte(out, '"');
}
