/* Whatever a cell or a drawing holds, it adds no markup to the page. */
#include "filters/show/tsv2html/picture.h"

#include <stdlib.h>

#include "common/format/escape.h"
#include "test/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct text text = {(const char *)data, size};
	struct buffer page = {0};

	escape_xml(&page, text);
	if (!text_is_utf8(buffer_text(&page)) || strpbrk(buffer_string(&page), "<>\"") ||
	    strlen(buffer_string(&page)) != page.size)
		abort();
	page.size = 0;
	if (svg_begins(text) && svg_is_whole(text)) {
		size_t tags = 0;

		svg_is_wide(text);
		picture_write(&page, text, text);
		for (size_t i = 0; i < page.size; i++)
			tags += page.data[i] == '<';
		if (tags != (text_ends(buffer_text(&page), "</iframe>\n")      ? 2
		             : text_ends(buffer_text(&page), "</pre></div>\n") ? 5
		                                                               : 3))
			abort();
	}
	buffer_free(&page);
	return 0;
}
