/* Cutting a table's lines into cells. Ordinary rows take a short path; the rest, a careful one. */
#include "common/table/table.h"

#include <sys/param.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/base/scan.h"
#include "common/number/size_duration.h"
#include "common/table/csv_reader.h"
#include "common/table/where.h"

/* The last column whose cell starts as none of a header or an empty row could; else the width. */
static inline size_t telling_column(const struct table *table, const uint32_t *marks)
{
	for (size_t column = table->width; column-- > 0;)
		if (!table->suspects.starts[(unsigned char)table->block[(marks - 1)[column] + 1]])
			return column;
	return table->width;
}

/* Whether the line of these marks is surely a row, and has the right number of cells. */
static inline bool is_ordinary(const struct table *table, const uint32_t *marks)
{
	const char *block = table->block;
	const uint32_t *mark = marks;

	while (block[*mark] == '\t')
		mark++;
	return mark == marks + table->width - 1 && telling_column(table, marks) < table->width;
}

/* If every row ends in a newline and there are no others, all other marks are tabs. */
static bool is_ordinary_block(const struct table *table, struct scan_counts counts)
{
	const char *block = table->block;
	const size_t width = table->width;
	const uint32_t *end = table->marks + table->mark_count - 1;
	size_t column = width - 1; /* the one that told last time is tried first */

	if (!table->is_plain || counts.lines * width != counts.cells)
		return false;
	for (const uint32_t *before = table->marks; before < end; before += width) {
		if (__builtin_expect(block[before[width]] != '\n', 0))
			return false;
		if (__builtin_expect(table->suspects.starts[(uint8_t)block[before[column] + 1]],
		                     0) &&
		    (column = telling_column(table, before + 1)) == width)
			return false;
	}
	return true;
}

static bool next_block(struct table *table)
{
	struct text block;

	if (table->csv ? !csv_reader_block(table->csv, &table->input, &block)
	               : !input_block(&table->input, &block))
		return false;
	if (table->mark_capacity <= block.size + SCAN_WIDTH) {
		table->mark_capacity = 2 * block.size + SCAN_WIDTH;
		table->marks = reallocate(table->marks, table->mark_capacity, sizeof *table->marks);
	}
	table->block = block.data;
	table->marks[0] = UINT32_MAX; /* as if a line had ended just before */
	table->next_mark = 1;
	struct scan_counts counts = scan_cells(block, table->marks + 1);
	table->mark_count = 1 + counts.cells;
	table->is_ordinary = is_ordinary_block(table, counts);
	return true;
}

static inline struct table_run take_run(struct table *table, size_t most)
{
	struct table_run run = {table->block, NULL, table->width};

	if (!table->is_plain || table->next_mark == table->mark_count || table->input.unterminated)
		return run;
	const uint32_t *marks = run.marks = table->marks + table->next_mark;
	const uint32_t *end = table->marks + table->mark_count;
	size_t left = (size_t)(end - marks);
	if (table->is_ordinary)
		run.count = most == 1 ? 1 : MIN(left / run.width, most);
	else
		for (; run.count < most && marks < end && is_ordinary(table, marks);
		     marks += run.width)
			run.count++;
	table->next_mark += run.count * run.width;
	table->input.line += run.count;
	return run;
}

struct table_run table_read_run(struct table *table, size_t most)
{
	bool may = table->options->where.count == 0 && !table->input.failure;

	if (may && table->is_plain && table->next_mark == table->mark_count)
		next_block(table);
	return take_run(table, may ? most : 0);
}

static inline bool take_ordinary_row(struct table *table)
{
	struct table_run run = take_run(table, 1);
	struct text *cells = table->cells;

	if (run.count == 0)
		return false;
	const char *start = run.block + (uint32_t)(run.marks[-1] + 1);
	for (size_t i = 0; i < run.width; i++) {
		cells[i] = text_between(start, run.block + run.marks[i]);
		start = run.block + run.marks[i] + 1;
	}
	cells[run.width - 1] = table_run_cell(&run, 0, run.width - 1);
	return true;
}

static bool take_line(struct table *table, struct text *line)
{
	if (table->next_mark == table->mark_count && !next_block(table))
		return false;
	const char *start = table->block + (uint32_t)(table->marks[table->next_mark - 1] + 1), *end;
	do
		end = table->block + table->marks[table->next_mark++];
	while (*end != '\n');
	*line = text_between(start, end);
	line->size -= text_ends(*line, "\r");
	table->input.line++;
	return true;
}

/* As 1.234 is where the comma is the point, and 1,234 elsewhere. */
static bool may_be_thousands(struct text cell, char mark)
{
	uint64_t digits;

	text_take(&cell, "-");
	cell.size -= text_ends(cell, "%");
	struct text whole = text_cut(&cell, mark);
	return cell.size == 3 && whole.size <= 3 && !text_starts(whole, "0") &&
	       text_to_unsigned(whole, &digits) && text_to_unsigned(cell, &digits);
}

/* Gives every number a decimal point, so that no filter needs to know of --decimal-comma. */
static bool replace_commas(struct table *table, struct text *line)
{
	buffer_set(&table->rewritten, *line);
	*line = buffer_text(&table->rewritten);
	for (struct text rest = *line; rest.size > 0;) {
		struct text cell = text_trim(text_cut(&rest, '\t'));
		const char *comma = text_find_byte(cell, ',');
		struct number number;

		if (comma && parse_cell(cell, ',', &number))
			table->rewritten.data[comma - line->data] = '.';
		else if (may_be_thousands(cell, '.'))
			return input_fail(&table->input,
			                  "with --decimal-comma, the point in %s may mark "
			                  "thousands; remove it or make it a comma",
			                  quote(cell).string);
	}
	return true;
}

/* Fills `split`, and returns the number of cells even if they are too many for it. */
static size_t split_line(struct table *table, struct text line)
{
	for (size_t count = 0;; count++) {
		bool more = text_find_byte(line, '\t') != NULL;
		struct text cell = text_cut(&line, '\t');

		if (count < table->file_width)
			table->split[count] = cell;
		if (!more)
			return count + 1;
	}
}

static bool arrange_cells(struct table *table)
{
	for (size_t i = 0; i < table->file_width; i++) {
		if (i >= table->file_names.count && text_trim(table->split[i]).size > 0)
			return input_fail(&table->input,
			                  "%s stands in column %zu, which has no name; name it, or "
			                  "give --strict",
			                  quote(table->split[i]).string, i + 1);
		if (i < table->file_names.count && table->positions[i] != TABLE_ABSENT)
			table->cells[table->positions[i]] = table->split[i];
	}
	return true;
}

static bool fail_for_width(struct table *table, struct text line, size_t count)
{
	bool was_guessed = table->csv && !table->options->csv;
	bool has_names = table->options->names.count > 0;

	return input_fail(&table->input, "%s has %zu %s but this row has %zu%s: %s%s",
	                  has_names ? "--names" : "the header", table->file_width,
	                  has_names ? "names" : "cells", count,
	                  table->input.unterminated ? " and no newline, so it may be cut" : "",
	                  quote(line).string,
	                  was_guessed && !has_names
	                          ? "; if this is one column and not CSV, give --strict"
	                          : "");
}

static bool take_any_row(struct table *table)
{
	struct input *input = &table->input;

	for (struct text line; take_line(table, &line);) {
		enum row_kind kind = table->options->strict
		                             ? ROW_OF_DATA
		                             : header_classify(&table->file_names, line);

		if (kind == ROW_EMPTY)
			continue;
		if (table->options->decimal_comma && !replace_commas(table, &line))
			return false;
		size_t count = split_line(table, line);
		if (count != table->file_width)
			return fail_for_width(table, line, count);
		if (kind == ROW_OF_SHUFFLED_NAMES)
			return input_fail(
				input,
				"the header comes again in another order: %s; name the "
				"files instead of joining them, or give --strict if this is a row",
				quote(line).string);
		if (kind == ROW_OF_NAMES) {
			table->headers++;
			continue;
		}
		if (input->unterminated)
			input_warn(input, "the last line has no newline, so it may be cut");
		return arrange_cells(table);
	}
	return false;
}

static const char *advice_on(struct text cell)
{
	struct number number;

	if (parse_cell(cell, ',', &number))
		return may_be_thousands(cell, ',')
		               ? "; remove its comma if that marks thousands, or else give "
		                 "--decimal-comma"
		               : "; if its comma is a decimal point, give --decimal-comma";
	if (text_find_byte(cell, ',') && is_digit(text_end(cell)[-1]))
		return "; thousands separators must be removed";
	if (duration_parse(cell, &number))
		return "; tsvcalc's seconds() makes a number of it";
	return size_parse(cell, 1024, &number) ? "; tsvcalc's bytes() makes a number of it" : "";
}

static bool fail_as_text(struct table *table, size_t column)
{
	struct text cell = table->cells[column];

	return input_fail(&table->input, "%s in column %s %s%s", quote(cell).string,
	                  quote(table_name(table, column)).string, parse_fault(cell),
	                  advice_on(text_trim(cell)));
}

bool table_read_odd_number(struct table *table, size_t column, struct number *number)
{
	if (!parse_cell(table->cells[column], '.', number))
		return fail_as_text(table, column);
	if (number->kind == NUMBER_NAN) {
		table->nan_count++;
		*number = (struct number){.kind = NUMBER_MISSING};
	}
	return true;
}

bool table_read_row(struct table *table)
{
	while (!table->input.failure) {
		if (!take_ordinary_row(table) && !take_any_row(table))
			return false;
		if (table->options->where.count == 0 ||
		    conditions_hold(table->conditions, table->options->where.count, table))
			return true;
	}
	return false;
}

void table_join_keys(const struct table *table, const size_t *columns, size_t count,
                     struct buffer *key)
{
	key->size = 0;
	for (size_t i = 0; i < count; i++)
		row_padded_cell(key, table_key(table, columns[i]));
}
