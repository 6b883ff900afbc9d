#include "filters/records/sacct2tsv/reader.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "filters/records/sacct2tsv/split.h"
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
