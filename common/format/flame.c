#include "common/format/flame.h"

extern const char flame_js[];

static const char before_script[] = "<script><![CDATA[\n",
		  after_script[] = "]]></script>\n</svg>\n";

void flame_finish(struct buffer *svg)
{
	buffer_add_string(svg, before_script);
	buffer_add_string(svg, flame_js);
	buffer_add_string(svg, after_script);
}

static bool take_one_of(struct text *rest, const char *const *words)
{
	while (*words && !text_take(rest, *words))
		words++;
	return *words;
}

/* `rest` starts after the <. No value may hold a reference, whether as url(...) or as an entity. */
static bool take_plain_tag(struct text *rest, uint64_t *height)
{
	static const char *const elements[] = {"svg", "g", "rect", "text", "title", NULL};
	static const char *const attributes[] = {
		"x=\"",         "y=\"",           "width=\"",  "height=\"",      "fill=\"",
		"data-left=\"", "data-share=\"",  "class=\"",  "xmlns=\"",       "viewBox=\"",
		"font-size=\"", "font-family=\"", "stroke=\"", "text-anchor=\"", NULL};

	text_take(rest, "/");
	if (!take_one_of(rest, elements))
		return false;
	while (text_take(rest, " ")) {
		bool is_height = text_starts(*rest, "height=");

		if (!take_one_of(rest, attributes))
			return false;
		struct text value = text_cut(rest, '"');
		if (text_find_byte(value, '(') || text_find_byte(value, '&') ||
		    text_find_byte(value, '<'))
			return false;
		if (is_height && *height == 0 && !text_to_unsigned(value, height))
			return false;
	}
	text_take(rest, "/");
	return text_take(rest, ">");
}

bool flame_is_ours(struct text svg, uint64_t *height)
{
	const char *script = text_find(svg, before_script);
	struct text rest = script ? text_between(script, text_end(svg)) : svg;

	*height = 0;
	if (!script || !text_starts(svg, "<svg class=\"perfpipe-flame\"") ||
	    !text_take(&rest, before_script) || !text_take(&rest, flame_js) ||
	    !text_is(rest, after_script))
		return false;
	for (rest = text_between(svg.data, script); text_find_byte(rest, '<');) {
		text_cut(&rest, '<');
		if (!take_plain_tag(&rest, height))
			return false;
	}
	return *height > 0;
}
