#include "filters/show/tsv2md/markdown.h"

#include <ctype.h>
#include <locale.h>
#include <wchar.h>

#include "common/format/escape.h"

static bool is_markup(struct character character)
{
	struct text before = character.before, after = character.after;

	switch (character.bytes.data[0]) {
	case '_': /* inside a word it starts no emphasis */
		return before.size == 0 || after.size == 0 ||
		       !isalnum((unsigned char)text_end(before)[-1]) ||
		       !isalnum((unsigned char)after.data[0]);
	case ':': /* in a bare link, the other escapes would show */
		return text_starts(after, "//");
	case '.':
		return text_ends(before, "www");
	default:
		return strchr("\\`*[]<>|&~$", character.bytes.data[0]) != NULL;
	}
}

static void write_character(struct buffer *out, struct character character)
{
	if (iscntrl((unsigned char)character.bytes.data[0])) {
		buffer_printf(out, "&#%d;", character.bytes.data[0]);
		return;
	}
	if (is_markup(character))
		buffer_add_byte(out, '\\');
	buffer_add(out, character.bytes);
}

void markdown_escape(struct buffer *out, struct text text)
{
	static const struct escape_rules rules = {{['\n'] = "<br>"}, write_character};

	escape(out, text, &rules);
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
