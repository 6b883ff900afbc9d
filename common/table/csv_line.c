/* One line of what may be CSV. Telling CSV from other text must work without libcsv. */
#include "common/table/csv_reader.h"
#include "common/table/row.h"

static struct text after_padding(struct text text, char separator)
{
	while (text.size > 0 && is_blank(text.data[0]) && text.data[0] != separator)
		text = text_after(text, 1);
	return text;
}

/* Takes what follows an opening quote, up to the separator. False if no quote closes it. */
static bool take_quoted(struct text *rest, char separator, struct buffer *cells)
{
	while (text_find_byte(*rest, '"')) {
		cell_escape(cells, text_cut(rest, '"'));
		struct text after = after_padding(*rest, separator);
		if (after.size == 0 || after.data[0] == separator) {
			*rest = after;
			return true;
		}
		text_take(rest, "\"");
		buffer_add_byte(cells, '"');
	}
	cell_escape(cells, *rest);
	return false;
}

bool csv_convert_line(char separator, struct text line, struct buffer *cells)
{
	for (cells->size = 0;; line = text_after(line, 1)) {
		line = after_padding(line, separator);
		if (!text_take(&line, "\"")) {
			const char *end = text_find_byte(line, separator);
			struct text cell = end ? text_between(line.data, end) : line;

			cell_escape(cells, text_trim(cell));
			line = text_after(line, cell.size);
		} else if (!take_quoted(&line, separator, cells)) {
			return false;
		}
		if (line.size == 0)
			return true;
		buffer_add_byte(cells, '\t');
	}
}
