#include "filters/records/log2tsv/terminal.h"

static void skip_range(struct text *rest, char low, char high, size_t most)
{
	for (; most > 0 && rest->size > 0 && rest->data[0] >= low && rest->data[0] <= high; most--)
		*rest = text_after(*rest, 1);
}

/* Takes what follows an ESC, by the forms of ECMA-48. */
static void skip_sequence(struct text *rest)
{
	if (text_take(rest, "[")) {
		skip_range(rest, ' ', '?', SIZE_MAX);
		skip_range(rest, '@', '~', 1);
	} else if (text_take(rest, "]")) { /* it ends in BEL, or in another sequence */
		while (rest->size > 0 && rest->data[0] != '\033' && !text_take(rest, "\a"))
			*rest = text_after(*rest, 1);
	} else {
		skip_range(rest, ' ', '/', SIZE_MAX);
		skip_range(rest, '0', '~', 1);
	}
}

static void add_text(struct buffer *clean, struct text text)
{
	static const char order_mark[] = "\xef\xbb\xbf";

	for (const char *mark; (mark = text_find(text, order_mark));) {
		buffer_add(clean, text_between(text.data, mark));
		text = text_between(mark + strlen(order_mark), text_end(text));
	}
	buffer_add(clean, text);
}

static void add_line(struct buffer *clean, struct text line)
{
	add_text(clean, text_cut(&line, '\033'));
	while (line.size > 0) {
		skip_sequence(&line);
		add_text(clean, text_cut(&line, '\033'));
	}
	while (text_ends(buffer_text(clean), "\r"))
		clean->size--;
	buffer_add_byte(clean, '\n');
}

struct text terminal_strip(struct text lines, struct buffer *scratch)
{
	scratch->size = 0;
	while (lines.size > 0)
		add_line(scratch, text_cut(&lines, '\n'));
	return buffer_text(scratch);
}
