#include "filters/records/sacct2tsv/split.h"

#include "common/base/memory.h"

#define NO_COLUMN SIZE_MAX

static const char *find_delimiter(const struct layout *layout, struct text line)
{
	const struct buffer *delimiter = &layout->delimiter;

	return delimiter->size == 1
	               ? text_find_byte(line, delimiter->data[0])
	               : memmem(line.data, line.size, delimiter->data, delimiter->size);
}

static size_t count_cells(const struct layout *layout, struct text line)
{
	size_t count = 1;

	for (const char *found; (found = find_delimiter(layout, line)); count++)
		line = text_between(found + layout->delimiter.size, text_end(line));
	return count;
}

static bool may_hold_delimiter(const struct layout *layout, enum field_kind kind)
{
	return kind == FIELD_FREE_TEXT || (text_is(buffer_text(&layout->delimiter), ",") &&
	                                   (kind == FIELD_COMMA_TEXT || kind >= FIELD_TRES_LIST));
}

/* The only column that may hold delimiters, and so takes any that are too many. */
static size_t spanning_column(const struct layout *layout)
{
	size_t found = NO_COLUMN;

	for (size_t i = 0; i < layout->count; i++)
		if (may_hold_delimiter(layout, layout->columns[i].kind)) {
			if (found != NO_COLUMN)
				return NO_COLUMN;
			found = i;
		}
	return found;
}

static struct text take_cells(struct layout *layout, struct text *line, size_t count)
{
	const char *start = line->data, *end = start;

	for (; count > 0; count--) {
		end = find_delimiter(layout, *line);
		*line = text_between(end ? end + layout->delimiter.size : text_end(*line),
		                     text_end(*line));
		end = end ? end : line->data;
	}
	return text_between(start, end);
}

static enum fit split_delimited(struct layout *layout, struct text line, char **reason)
{
	size_t count = count_cells(layout, line), wanted = layout->count + layout->closes;
	size_t spanning = count > wanted ? spanning_column(layout) : NO_COLUMN;

	if (count == 1 && wanted > 1 && !is_digit(line.data[0]))
		return IS_OTHER_TEXT;
	if ((count != wanted && spanning == NO_COLUMN) ||
	    (layout->closes && !text_ends(line, buffer_string(&layout->delimiter)))) {
		*reason = string_format(
			"there are %zu cells for %zu fields%s", count - layout->closes,
			layout->count,
			count > wanted
				? "; if a field holds the delimiter, run sacct with another, "
				  "such as --delimiter='^|^'"
				: "");
		return FITS_NOT;
	}
	for (size_t i = 0; i < layout->count; i++)
		layout->columns[i].cell = text_trim(
			take_cells(layout, &line, i == spanning ? 1 + count - wanted : 1));
	layout->is_whole = layout->closes;
	return FITS;
}

/* sacct cuts no plain number and some durations: they push the rest of the line to the right. */
static bool split_aligned(struct layout *layout, struct text line)
{
	size_t shift = 0, end = 0;

	for (size_t i = 0; i < layout->count; i++) {
		struct column *column = &layout->columns[i];
		size_t start = column->start + shift;

		if (text_trim(line_slice(line, end, start - end)).size > 0)
			return false;
		for (end = start + column->width; end < line.size && line.data[end] != ' '; end++) {
			if (!is_digit(line.data[start]) || !strchr("0123456789:-.", line.data[end]))
				return false;
			shift++;
		}
		column->cell = text_trim(line_slice(line, start, end - start));
	}
	layout->is_whole = line.size >= end;
	return text_trim(line_slice(line, end, SIZE_MAX)).size == 0;
}

/* Moves the first word back to the right end of its column. */
static bool split_trimmed(struct layout *layout, struct text line)
{
	struct text rest = line, word = text_word(&rest);
	size_t end = layout->columns->start + layout->columns->width;

	if (!layout->is_trimmed || word.data != line.data || word.size >= end)
		return false;
	layout->line.size = 0;
	buffer_printf(&layout->line, "%*s", (int)(end - word.size), "");
	buffer_add(&layout->line, line);
	return split_aligned(layout, buffer_text(&layout->line));
}

static bool split_words(struct layout *layout, struct text line)
{
	layout->is_whole = false;
	for (size_t i = 0; i < layout->count; i++)
		if ((layout->columns[i].cell = text_word(&line)).size == 0)
			return false;
	return text_trim(line).size == 0;
}

/* With no header to go by, the first row must have exactly the fields that --names gives. */
static bool settle_style(struct layout *layout, struct text line, char **reason)
{
	size_t count = count_cells(layout, line);

	layout->closes =
		count == layout->count + 1 && text_ends(line, buffer_string(&layout->delimiter));
	layout->style = count == layout->count + layout->closes ? LAYOUT_DELIMITED : LAYOUT_UNRULED;
	if (layout->style == LAYOUT_DELIMITED || count == 1 ||
	    (split_aligned(layout, line) && layout->is_whole))
		return true;
	*reason = string_format("there are %zu cells, but --names gives %zu", count, layout->count);
	return false;
}

enum fit split_line(struct layout *layout, struct text line, char **reason)
{
	if (layout->style == LAYOUT_NAMED && count_cells(layout, line) == 1 && layout->count > 1 &&
	    !is_digit(text_trim(line).data[0]) && !split_aligned(layout, line))
		return IS_OTHER_TEXT;
	if (layout->style == LAYOUT_NAMED && !settle_style(layout, line, reason))
		return FITS_NOT;
	if (layout->style == LAYOUT_DELIMITED)
		return split_delimited(layout, line, reason);
	bool fits = split_trimmed(layout, line) || split_aligned(layout, line);

	/* Without a rule, only a line of the full width shows that the widths are right. */
	if (layout->style == LAYOUT_UNRULED && !(fits && layout->is_whole))
		fits = split_words(layout, line);
	if (fits)
		return FITS;
	if (!is_digit(text_trim(line).data[0]))
		return IS_OTHER_TEXT;
	*reason = string_format("the cells are not where the %s puts them; run sacct with -P",
	                        layout->style == LAYOUT_RULED ? "header" : "usual layout");
	return FITS_NOT;
}
