#include "filters/show/tsv2html/picture.h"

#include <inttypes.h>

#include "common/format/escape.h"
#include "common/format/flame.h"

enum { WIDE = 1000 }; /* pixels */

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

bool svg_is_wide(struct text svg)
{
	const char *start = text_find(svg, "<svg");
	struct text rest = text_between(start ? start : svg.data, text_end(svg));
	struct text tag = text_cut(&rest, '>');
	const char *attribute = text_find(tag, " width=");
	uint64_t width;

	if (!attribute)
		return false;
	rest = text_between(attribute, text_end(tag));
	text_cut(&rest, '"');
	return text_starts(rest, "100%") ||
	       (text_to_unsigned(text_digits(&rest), &width) && width >= WIDE);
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

/*
 * The content of the element that holds the tips. It has no <, so it is no more than text in HTML.
 */
static struct text find_tips(struct text svg)
{
	static const char tag[] = "<metadata id=\"tips\">";
	const char *start = text_find(svg, tag);
	struct text rest = text_between(start ? start + strlen(tag) : text_end(svg), text_end(svg));

	return text_cut(&rest, '<');
}

/* The sandbox keeps the graph's script away from the page. */
static void write_flame(struct buffer *page, struct text svg, struct text description,
                        uint64_t height)
{
	buffer_printf(page, "<iframe sandbox=\"allow-scripts\" height=\"%" PRIu64 "\" title=\"",
	              height);
	escape_xml(page, description);
	buffer_add_string(page, "\" src=\"data:image/svg+xml;base64,");
	add_base64(page, svg);
	buffer_add_string(page, "\"></iframe>\n");
}

static void write_image(struct buffer *page, struct text svg, struct text description)
{
	struct text tips = find_tips(svg), start = text_between(svg.data, tips.data);
	const char *name = text_find(start, "<svg");
	struct buffer drawing = {0};

	/* As a picture, unlike within HTML, a drawing is blank without its namespace. */
	if (name && !text_find(svg, "xmlns=")) {
		buffer_add(&drawing, text_between(svg.data, name + 4));
		buffer_add_string(&drawing, " xmlns=\"http://www.w3.org/2000/svg\"");
		start = text_between(name + 4, text_end(start));
	}
	buffer_add(&drawing, start);
	buffer_add(&drawing, text_between(text_end(tips), text_end(svg)));
	buffer_add_string(page, "<div class=\"picture\"><img alt=\"");
	escape_xml(page, description);
	buffer_add_string(page, "\" src=\"data:image/svg+xml;base64,");
	add_base64(page, buffer_text(&drawing));
	buffer_add_string(page, "\">");
	if (tips.size > 0) {
		buffer_add_string(page, "<pre class=\"tips\" hidden>");
		buffer_add(page, tips);
		buffer_add_string(page, "</pre>");
	}
	buffer_add_string(page, "</div>\n");
	buffer_free(&drawing);
}

void picture_write(struct buffer *page, struct text svg, struct text description)
{
	uint64_t height;

	if (flame_is_ours(svg, &height))
		write_flame(page, svg, description, height);
	else
		write_image(page, svg, description);
}
