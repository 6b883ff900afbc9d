#include "filters/show/tsv2md/markdown.h"

#include <ctype.h>
#include <locale.h>
#include <wchar.h>

static bool is_markup(struct text text, size_t at)
{
	struct text before = {text.data, at}, after = text_after(text, at + 1);

	switch (text.data[at]) {
	case '_': /* inside a word it starts no emphasis */
		return before.size == 0 || after.size == 0 ||
		       !isalnum((unsigned char)text.data[at - 1]) ||
		       !isalnum((unsigned char)after.data[0]);
	case ':': /* in a bare link, the other escapes would show */
		return text_starts(after, "//");
	case '.':
		return text_ends(before, "www");
	default:
		return strchr("\\`*[]<>|&~$", text.data[at]) != NULL;
	}
}

void markdown_escape(struct buffer *out, struct text text)
{
	for (size_t i = 0; i < text.size; i++) {
		if (text.data[i] == '\n') {
			buffer_add_string(out, "<br>");
		} else if (iscntrl((unsigned char)text.data[i])) {
			buffer_printf(out, "&#%d;", text.data[i]);
		} else {
			if (is_markup(text, i))
				buffer_add_byte(out, '\\');
			buffer_add_byte(out, text.data[i]);
		}
	}
}

static size_t character_width(struct text character)
{
	static locale_t unicode;
	wchar_t code;

	if (!unicode)
		unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
	locale_t before = uselocale(unicode);
	size_t size = mbrtowc(&code, character.data, character.size, &(mbstate_t){0});
	int width = size == character.size ? wcwidth(code) : -1;
	uselocale(before);
	return width < 0 ? 1 : (size_t)width;
}

size_t markdown_width(struct text text)
{
	size_t width = 0;

	while (text.size > 0) {
		size_t size = (unsigned char)text.data[0] < 0x80 ? 1 : text_utf8_step(text);

		width += size > 1 ? character_width((struct text){text.data, size}) : 1;
		text = text_after(text, size > 1 ? size : 1);
	}
	return width;
}
