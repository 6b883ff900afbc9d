#include "filters/records/sacct2tsv/reader.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "filters/records/sacct2tsv/layout.h"
#include "filters/records/sacct2tsv/values.h"

enum { MOST_WARNINGS = 3 };

static const char *const only_on_jobs[] = {"User", "UID", "Partition", "Timelimit", "TimelimitRaw"};

static void pass_over(struct sacct_reader *reader, struct text line)
{
	if (++reader->other_lines <= MOST_WARNINGS)
		input_warn(reader->input, "%s is not a line of sacct's, and is left out%s",
		           quote(text_trim(line)).string,
		           reader->other_lines == MOST_WARNINGS ? ", as are any more such" : "");
}

static bool fail_cut_cell(struct input *input, const struct column *column)
{
	return input_fail(input,
	                  "sacct has cut %s to %s; run it with -P (--parsable2), or widen the "
	                  "field, as in --format=%s%%%zu",
	                  column->name, quote(column->cell).string, column->name,
	                  column->kind >= FIELD_TRES_LIST ? 100 : column->width + 20);
}

static bool is_aligned(const struct sacct_reader *reader)
{
	return reader->layout.style != LAYOUT_DELIMITED;
}

static bool mend_id(struct sacct_reader *reader)
{
	struct text name = reader->name_column ? reader->name_column->cell : text_of("");
	struct job_id id;

	if (!job_id_mend(reader->id_column->cell, buffer_text(&reader->last_allocation), name, &id))
		return fail_cut_cell(reader->input, reader->id_column);
	buffer_set(&reader->mended_id, id.allocation);
	buffer_add_byte(&reader->mended_id, '.');
	buffer_add(&reader->mended_id, id.step);
	return true;
}

/* False if the line has something else in its place. */
static bool read_id(struct sacct_reader *reader)
{
	struct column *column = reader->id_column;

	if (!column) {
		reader->id = (struct job_id){0};
		return true;
	}
	if (column->cell.size == 0 || !is_digit(column->cell.data[0]))
		return false;
	if (text_ends(column->cell, "+") && is_aligned(reader) &&
	    !text_find_byte(column->cell, '[')) {
		if (!mend_id(reader))
			return false;
		column->cell = buffer_text(&reader->mended_id);
	}
	if (!job_id_parse(column->cell, &reader->id))
		return input_fail(reader->input, "%s is not a job's id",
		                  quote(column->cell).string);
	buffer_set(&reader->last_allocation, reader->id.allocation);
	return true;
}

static bool read_values(struct sacct_reader *reader)
{
	struct flat_scope top = flat_start(&reader->record);

	for (size_t i = 0; i < reader->layout.count; i++) {
		const struct column *column = &reader->layout.columns[i];

		if (!flat_key(&reader->record, &top, text_of(column->name)))
			continue; /* sacct was asked for it twice */
		if (values_is_cut(column->kind, column->cell))
			return fail_cut_cell(reader->input, column);
		if (!values_add(&reader->record, column->kind, column->cell))
			return input_fail(reader->input, "%s is not a value of %s",
			                  quote(column->cell).string, column->name);
	}
	return true;
}

/* How a line of sacct's suits its layout. */
enum fit { FITS, FITS_NOT, IS_OTHER_TEXT };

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

/* Sets each column's cell from a line that is not blank. FITS_NOT sets a `reason`, to be freed. */
static enum fit split_line(struct layout *layout, struct text line, char **reason)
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

/* Of a last line with no newline, which sacct never writes. */
static bool check_open_end(struct sacct_reader *reader, enum fit fit)
{
	const struct layout *layout = &reader->layout;
	const struct column *last = &layout->columns[layout->count - 1];

	if (fit == FITS && layout->is_whole)
		return true;
	if (fit != FITS || layout->style == LAYOUT_RULED || reader->forgives_cuts ||
	    last == reader->id_column || values_may_go_on(last->kind, last->cell))
		return input_fail_cut(reader->input,
		                      "the last line has no newline, and may be cut in the middle");
	input_warn(reader->input, "the last line has no newline, so it may be cut");
	return true;
}

static void find_columns(struct sacct_reader *reader)
{
	reader->id_column = layout_find(&reader->layout, "JobID");
	if (!reader->id_column)
		reader->id_column = layout_find(&reader->layout, "JobIDRaw");
	reader->name_column = layout_find(&reader->layout, "JobName");
	reader->job_column = NULL;
	for (size_t i = 0; i < COUNT_OF(only_on_jobs) && !reader->job_column; i++)
		reader->job_column = layout_find(&reader->layout, only_on_jobs[i]);
	reader->outputs++;
}

static bool read_row(struct sacct_reader *reader, struct text line)
{
	struct input *input = reader->input;
	char *reason = NULL;
	enum fit fit = split_line(&reader->layout, line, &reason);

	if (input->unterminated && fit != IS_OTHER_TEXT)
		check_open_end(reader, fit);
	if (reason)
		input_fail(input, "%s", reason);
	free(reason);
	if (input->failure)
		return false;
	if (fit == FITS && read_id(reader))
		return read_values(reader);
	if (!input->failure)
		pass_over(reader, line);
	return false;
}

/* What comes before the first header is of no account, unless it looks like a row. */
static bool read_line(struct sacct_reader *reader, struct text line)
{
	struct input *input = reader->input;

	if (layout_take_header(&reader->layout, input, &line)) {
		if (input->unterminated)
			input_fail_cut(input, "the input ends in a header");
		find_columns(reader);
		if (reader->stray_line)
			input_warn(input, "line %zu, above this header, is left out",
			           reader->stray_line);
		reader->stray_line = 0;
		return false;
	}
	if (reader->layout.style != LAYOUT_NONE)
		return read_row(reader, line);
	if (!reader->stray_line && is_digit(line.data[0]))
		reader->stray_line = input->line;
	return false;
}

bool sacct_next(struct sacct_reader *reader)
{
	struct input *input = reader->input;

	if (input->line == 0)
		find_columns(reader);
	for (struct text line; input_line(input, &line);) {
		bool is_empty = text_trim(line).size == 0; /* reading it may move the line */

		if (!is_empty && read_line(reader, line)) {
			reader->rows++;
			return true;
		}
		if (is_empty && input->unterminated)
			input_warn(input, "the last line has no newline, so it may be cut");
	}
	input->line = 0;
	if (input_is_empty(input))
		input_fail(input, "the input is empty");
	else if (reader->layout.style == LAYOUT_NONE)
		input_fail(input, "there is no header of sacct's; for the output of sacct -n, give "
		                  "its fields with --names");
	else if (reader->rows == 0 && reader->other_lines > 0)
		input_fail(input, "no line has the fields of the header or of --names");
	return false;
}

void sacct_free(struct sacct_reader *reader)
{
	layout_free(&reader->layout);
	flat_free(&reader->record);
	buffer_free(&reader->last_allocation);
	buffer_free(&reader->mended_id);
}
