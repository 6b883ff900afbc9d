#include "filters/records/log2tsv/model.h"

/* A figure only starts as a number does: 12%, 0:02:44. A quantity has more words: 4 KiB. */
enum content { HOLDS_NOTHING, HOLDS_NUMBER, HOLDS_FIGURE, HOLDS_QUANTITY, HOLDS_TEXT };

static bool is_padded(struct text line)
{
	return text_find(line, "  ") || text_find_byte(line, '\t');
}

struct outline outline_of(struct text line)
{
	struct outline outline = {.is_padded = is_padded(text_trim(line))};

	for (struct text rest = line, word; (word = text_word(&rest)).size > 0; outline.words++) {
		bool is_number = cell_is_number(word);

		outline.last_start = (size_t)(word.data - line.data);
		outline.last_end = outline.last_start + word.size;
		if (outline.words == 0) {
			outline.first_start = outline.last_start + text_starts(word, "-");
			outline.first_end = outline.last_start + word.size;
			outline.starts_with_number = is_number;
		}
		outline.numbers += is_number;
		outline.figures += is_number || cell_is_figure(word);
		outline.last_numbers = is_number ? outline.last_numbers + 1 : 0;
	}
	return outline;
}

bool outline_is_prose(const struct outline *outline)
{
	return 2 * outline->figures < outline->words && !outline->is_padded;
}

static enum content content_of(struct text cell)
{
	if (cell_is_blank(cell))
		return HOLDS_NOTHING;
	if (cell_is_number(cell))
		return HOLDS_NUMBER;
	if (!cell_is_figure(cell))
		return HOLDS_TEXT;
	return text_find_byte(cell, ' ') ? HOLDS_QUANTITY : HOLDS_FIGURE;
}

void model_learn(struct model *model, struct text line, const struct cells *row)
{
	model->outline = outline_of(line);
	model->contents.size = 0;
	for (size_t i = 0; i < row->count; i++)
		buffer_add_byte(&model->contents, (char)content_of(row->items[i]));
}

/* 512 may be followed by 1KiB, and 59.5 by 1:02.5, but neither by 6WARNING. */
static bool has_short_suffix(struct text figure)
{
	enum { LONGEST_SUFFIX = 3 };
	size_t others = 0;

	for (size_t i = 0; i < figure.size; i++)
		others += !strchr("0123456789.,:+-", figure.data[i]);
	return others <= LONGEST_SUFFIX;
}

bool model_fits(struct model *model, const struct cells *row)
{
	char *contents = model->contents.data;

	for (size_t i = 0; i < row->count; i++) {
		enum content usual = (uint8_t)contents[i], found = content_of(row->items[i]);

		if (usual != HOLDS_NOTHING && found > usual &&
		    !(found == HOLDS_FIGURE && has_short_suffix(row->items[i])))
			return false;
	}
	for (size_t i = 0; i < row->count; i++)
		if (contents[i] == HOLDS_NOTHING)
			contents[i] = (char)content_of(row->items[i]);
	return true;
}

bool model_is_contradicted(const struct model *model, const struct cells *row)
{
	for (size_t i = 0; i < row->count; i++)
		if (model->contents.data[i] == HOLDS_TEXT && cell_is_figure(row->items[i]))
			return true;
	return false;
}

/* Numbers of one format overlap. One that is too wide for its field covers the others. */
static bool is_under_first(const struct model *model, size_t start, size_t end)
{
	const struct outline *first = &model->outline;

	if (!model->is_strict)
		return start < first->first_end && first->first_start < end;
	return start == first->first_start || end == first->first_end ||
	       (start < first->first_start && end > first->first_end);
}

bool model_is_in_line(const struct model *model, struct text line)
{
	const struct outline *first = &model->outline;
	struct text rest = line, word = text_word(&rest), content = text_trim(line);
	size_t start = (size_t)(word.data - line.data);

	if (first->starts_with_number &&
	    !is_under_first(model, start + text_starts(word, "-"), start + word.size))
		return false;
	return !first->is_padded || start + content.size > first->last_start || is_padded(content);
}

bool model_is_twin(const struct model *model, struct text line)
{
	struct outline outline = outline_of(line);

	return !model->outline.is_padded || outline.last_start == model->outline.last_start ||
	       outline.last_end == model->outline.last_end;
}

bool model_starts_line(const struct model *model, const struct outline *line)
{
	return model->outline.starts_with_number && line->starts_with_number &&
	       (line->first_start == model->outline.first_start ||
	        line->first_end == model->outline.first_end || line->numbers < line->words) &&
	       is_under_first(model, line->first_start, line->first_end);
}

bool model_ends_line(const struct model *model, const struct outline *line)
{
	const struct outline *first = &model->outline;

	return first->last_numbers > 1 && line->last_numbers >= first->last_numbers &&
	       line->words > first->words && line->numbers < line->words &&
	       (line->is_padded || !first->is_padded);
}
