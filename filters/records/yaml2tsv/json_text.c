#include "filters/records/yaml2tsv/json_text.h"

#include "common/format/json/surrogate.h"

/* Copies a string's content and its closing quote. False if the line ends first. */
static bool copy_string(struct text *rest, struct buffer *out)
{
	while (rest->size > 0) {
		uint32_t character = surrogate_pair(*rest);
		struct text step = {rest->data, rest->data[0] == '\\' && rest->size > 1 ? 2 : 1};

		if (character)
			buffer_printf(out, "\\U%08X", character);
		else
			buffer_add(out, step);
		*rest = text_after(*rest, character ? 2 * ESCAPE_SIZE : step.size);
		if (text_is(step, "\""))
			return true;
	}
	return false;
}

static enum json_guess guess_after(enum json_guess guess, char byte)
{
	if (is_blank(byte))
		return guess;
	const char *allowed = guess == JSON_UNDECIDED
	                              ? "{["
	                              : "{}[],:\"0123456789+-.eE true false null NaN Infinity";
	return strchr(allowed, byte) ? JSON_SO_FAR : JSON_RULED_OUT;
}

void json_text_add_line(enum json_guess *guess, struct text line, struct buffer *out)
{
	while (*guess != JSON_RULED_OUT && line.size > 0) {
		char byte = line.data[0];

		*guess = guess_after(*guess, byte);
		buffer_add_byte(out, byte);
		line = text_after(line, 1);
		if (*guess == JSON_SO_FAR && byte == '"' && !copy_string(&line, out))
			*guess = JSON_RULED_OUT;
	}
	buffer_add(out, line);
}
