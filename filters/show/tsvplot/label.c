#include "filters/show/tsvplot/label.h"

/*
 * Single quotes would need less of this, but gnuplot misreads a quote that starts such a string.
 * A backquote would run a command, and @ would expand a macro.
 */
static void write_byte(struct buffer *script, char byte)
{
	if (byte == '"' || byte == '\\')
		buffer_add_byte(script, '\\');
	if (byte == '`' || byte == '@')
		buffer_printf(script, "\\%o", (unsigned)byte);
	else if (byte == '\n' || byte == '\r')
		buffer_add_string(script, byte == '\n' ? "\\n" : "\\r");
	else
		buffer_add_byte(script, byte);
}

/* gnuplot copies these into SVG, where the first starts an entity and the second is forbidden. */
static bool breaks_xml(struct text rest)
{
	return text_starts(rest, "&#") || text_starts(rest, "]]>");
}

/* Writes the character that starts `rest`, of which `size` is 0 if it is not UTF-8. */
static void write_character(struct buffer *script, struct text rest, size_t size,
                            enum label_use use)
{
	char byte = rest.data[0];

	if (size == 0 || text_starts(rest, "\xef\xbf\xbe") || text_starts(rest, "\xef\xbf\xbf"))
		buffer_add_byte(script, '?');
	else if (size > 1)
		buffer_add(script, (struct text){rest.data, size});
	else if (byte < ' ' || byte == 0x7f)
		buffer_add_byte(script, ' ');
	else if (byte == '%' && use == LABEL_TIC)
		buffer_add_string(script, "%%");
	else
		write_byte(script, byte);
	if (breaks_xml(rest))
		buffer_add_string(script, "\u200b"); /* a space of no width */
}

void label_write(struct buffer *script, struct text text, enum label_use use)
{
	buffer_add_byte(script, '"');
	while (text.size > 0) {
		size_t size = text_utf8_step(text);

		write_character(script, text, size, use);
		text = text_after(text, size > 0 ? size : 1);
	}
	buffer_add_byte(script, '"');
}

void label_write_path(struct buffer *script, const char *path)
{
	buffer_add_string(script, *path == '/' ? "\"" : "\"./"); /* a leading | would be a pipe */
	while (*path)
		write_byte(script, *path++);
	buffer_add_byte(script, '"');
}
