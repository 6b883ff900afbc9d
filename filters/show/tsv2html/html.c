#include "filters/show/tsv2html/html.h"

#include "common/format/escape.h"

void html_element(struct buffer *page, const char *tag, struct text text)
{
	buffer_printf(page, "<%s>", tag);
	escape_xml(page, text);
	buffer_printf(page, "</%s>\n", tag);
}

static bool is_space(char byte)
{
	return is_blank(byte) || byte == '\n' || byte == '\r';
}

bool svg_begins(struct text start)
{
	text_take(&start, "\xef\xbb\xbf");
	for (;;) {
		while (start.size > 0 &&
		       (is_space(start.data[0]) || start.data[0] == ']' || start.data[0] == '>'))
			start = text_after(start, 1);
		if (text_take(&start, "<svg"))
			return start.size > 0 && (is_space(start.data[0]) || start.data[0] == '>');
		const char *end = text_find(start, text_starts(start, "<!--") ? "-->" : ">");
		if (!end || !(text_starts(start, "<?") || text_starts(start, "<!")))
			return false;
		start = text_between(text_find_byte(text_between(end, text_end(start)), '>'),
		                     text_end(start));
	}
}

bool svg_is_whole(struct text svg)
{
	while (svg.size > 0 && is_space(svg.data[svg.size - 1]))
		svg.size--;
	return text_ends(svg, "</svg>") || (text_ends(svg, "-->") && text_find(svg, "</svg>"));
}

static void add_base64(struct buffer *page, struct text bytes)
{
	static const char digits[] =
		"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

	for (size_t at = 0; at < bytes.size; at += 3) {
		size_t count = bytes.size - at < 3 ? bytes.size - at : 3;
		uint32_t bits = 0;

		for (size_t i = 0; i < count; i++)
			bits |= (uint32_t)(unsigned char)bytes.data[at + i] << (16 - 8 * i);
		for (size_t i = 0; i < 4; i++)
			buffer_add(
				page,
				(struct text){i <= count ? &digits[bits >> (18 - 6 * i) & 63] : "=",
			                      1});
	}
}

void html_picture(struct buffer *page, struct text svg, struct text description)
{
	/* As a picture, unlike within HTML, a drawing is blank without its namespace. */
	static const char namespace[] = " xmlns=\"http://www.w3.org/2000/svg\"";
	const char *name = text_find(svg, "<svg");
	struct buffer named = {0};

	if (name && !text_find(svg, "xmlns=")) {
		buffer_add(&named, text_between(svg.data, name + 4));
		buffer_add_string(&named, namespace);
		buffer_add(&named, text_between(name + 4, text_end(svg)));
		svg = buffer_text(&named);
	}
	buffer_add_string(page, "<img alt=\"");
	escape_xml(page, description);
	buffer_add_string(page, "\" src=\"data:image/svg+xml;base64,");
	add_base64(page, svg);
	buffer_add_string(page, "\">\n");
	buffer_free(&named);
}
