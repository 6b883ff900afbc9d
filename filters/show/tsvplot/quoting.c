#include "filters/show/tsvplot/quoting.h"

#include "common/format/escape.h"

/*
 * Single quotes would need less of this, but gnuplot misreads a quote that starts such a string.
 * A backquote would run a command, and @ would expand a macro.
 */
#define IN_QUOTES ['"'] = "\\\"", ['\\'] = "\\\\", ['`'] = "\\140", ['@'] = "\\100"

static void write_shown(struct buffer *script, struct character character)
{
	struct text rest = text_between(character.bytes.data, text_end(character.after));
	unsigned char byte = (unsigned char)rest.data[0];

	if (byte < ' ' || byte == 0x7f)
		buffer_add_byte(script, ' ');
	else
		buffer_add(script, escape_is_unfit(character) ? text_of("?") : character.bytes);
	/* gnuplot copies these into SVG, where one starts an entity and the other is forbidden. */
	if (text_starts(rest, "&#") || text_starts(rest, "]]>"))
		buffer_add_string(script, "\u200b"); /* a space of no width */
}

void quoting_write(struct buffer *script, struct text text, enum quoting use)
{
	static const struct escape_rules rules[] = {
		[QUOTING_PLAIN] = {{IN_QUOTES}, write_shown},
		[QUOTING_TIC] = {{IN_QUOTES, ['%'] = "%%"}, write_shown}};

	buffer_add_byte(script, '"');
	escape(script, text, &rules[use]);
	buffer_add_byte(script, '"');
}

static void write_as_it_is(struct buffer *script, struct character character)
{
	buffer_add(script, character.bytes);
}

void quoting_write_path(struct buffer *script, const char *path)
{
	static const struct escape_rules rules = {{IN_QUOTES, ['\n'] = "\\n", ['\r'] = "\\r"},
	                                          write_as_it_is};

	buffer_add_string(script, *path == '/' ? "\"" : "\"./"); /* a leading | would be a pipe */
	escape(script, text_of(path), &rules);
	buffer_add_byte(script, '"');
}
