#include "filters/counters/likwid2tsv/split.h"

bool is_rule(struct text line)
{
	if (!text_starts(line, "+-") || !text_ends(line, "-+"))
		return false;
	for (size_t i = 0; i < line.size; i++)
		if (line.data[i] != '-' && line.data[i] != '+')
			return false;
	return true;
}

bool split_bars(struct text line, struct cells *cells)
{
	cells->count = 0;
	if (!text_take(&line, "|") || !text_ends(line, "|"))
		return false;
	while (line.size > 0)
		cells_add(cells, text_trim(text_cut(&line, '|')));
	return true;
}

char separator_after_keyword(struct text line)
{
	static const char *const keywords[] = {"TABLE", "Event", "Metric", "Region Info"};
	bool is_quoted = text_take(&line, "\"");

	for (size_t i = 0; i < COUNT_OF(keywords); i++) {
		size_t size = strlen(keywords[i]);

		if (line.size > size + is_quoted &&
		    memchr(",;\t", line.data[size + is_quoted], 3) &&
		    text_equal_folded((struct text){line.data, size}, text_of(keywords[i])))
			return line.data[size + is_quoted];
	}
	return 0;
}

struct text without_padding(struct text line)
{
	while (text_ends(line, ","))
		line.size--;
	return line;
}

/* A spreadsheet may have put it in quotes. */
static struct text unquote(struct text field)
{
	if (field.size >= 2 && text_ends(field, "\"") && text_take(&field, "\""))
		field.size--;
	return field;
}

void split_fields(struct text line, char separator, struct cells *cells)
{
	for (cells->count = 0; line.size > 0;)
		cells_add(cells, unquote(text_trim(text_cut(&line, separator))));
	while (cells->count > 0 && cells->items[cells->count - 1].size == 0)
		cells->count--;
}

void join_title(struct cells *cells, size_t width)
{
	if (cells->count <= width)
		return;
	size_t extra = cells->count - width;
	struct text *items = cells->items, last = items[extra];

	/* A value here shows a row that is too long, not a title with a separator. */
	if (value_clean(&last))
		return;
	items[0] = unquote(text_between(items[0].data, text_end(items[extra])));
	memmove(items + 1, items + 1 + extra, (width - 1) * sizeof *items);
	cells->count = width;
}
