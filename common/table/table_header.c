/* Reading the top of one of a table's files. */
#include "common/table/table.h"

#include "common/base/report.h"
#include "common/table/csv_reader.h"
#include "common/table/table_layout.h"

static char separator_asked(const char *argument)
{
	if (!argument)
		return 0;
	if (strcmp(argument, "tab") == 0 || strcmp(argument, "\\t") == 0)
		return '\t';
	if (strlen(argument) != 1 || strchr("\"\n\r", *argument))
		die_usage("--csv needs one character or 'tab', not %s",
		          quote(text_of(argument)).string);
	return *argument;
}

static void skip_lines(struct input *input, size_t count)
{
	for (struct text line; count > 0 && input_line(input, &line);)
		count--;
}

static void skip_blank_lines(struct input *input)
{
	for (struct text line;
	     input_peek_line(input, &(size_t){0}, &line) && text_trim(line).size == 0;)
		skip_lines(input, 1);
}

static bool fail_as_empty(struct input *input)
{
	bool follows_command = input->line == 0 && strcmp(input->name, "stdin") == 0;

	return input_fail(input, "the input is empty: %s",
	                  follows_command
	                          ? "if an earlier command failed, its message has the cause"
	                          : "expected a table with a header line");
}

/* Leaves the header as the next line. */
static bool find_header(struct table *table, struct strings wanted, char *separator)
{
	const struct table_options *options = table->options;
	struct layout_hints hints = {wanted, separator_asked(options->csv), options->skip >= 0};
	struct layout layout = {.separator = hints.separator};
	struct input *input = &table->input;

	skip_lines(input, options->skip >= 0 ? (size_t)options->skip : 0);
	if (options->strict) {
		layout.found = input_peek_line(input, &(size_t){0}, &(struct text){0});
	} else {
		skip_blank_lines(input);
		layout = layout_choose(input, &hints);
	}
	if (!layout.found)
		return fail_as_empty(input);
	skip_lines(input, layout.lines_above);
	if (layout.doubt)
		input_warn(input, "%s", layout.doubt);
	*separator = layout.separator;
	return true;
}

static bool check_kind(struct input *input, struct text header)
{
	if (layout_is_binary(header))
		return input_fail(input, "this is binary data, not a table");
	return !layout_is_foreign(header) ||
	       input_fail(
		       input,
		       "%s is not a table's header; a tool's own output needs its extractor first",
		       quote(header).string);
}

static size_t count_cells(struct text line)
{
	size_t count = 1;

	for (size_t i = 0; i < line.size; i++)
		count += line.data[i] == '\t';
	return count;
}

/* Spreadsheets leave nameless columns at the right. With --strict the first of them is a column. */
static bool read_names(struct table *table, struct text header)
{
	struct dictionary *names = &table->file_names;

	table->file_width = names->count + count_cells(header);
	while (header.size > 0 && is_blank(header.data[header.size - 1]))
		header.size--;
	while (header.size > 0) {
		struct text name = text_trim(text_cut(&header, '\t'));

		if (!dictionary_add_new(names, name))
			return input_fail(&table->input, "the header has the column %s twice",
			                  quote(name).string);
	}
	if (table->options->strict && names->count < table->file_width)
		dictionary_add(names, text_of(""));
	return names->count > 0 || input_fail(&table->input, "the header names no column");
}

static void add_given_names(struct dictionary *names, const char *list)
{
	struct text rest = text_of(list);
	struct buffer cell = {0};

	do {
		bool is_quoted = text_starts(text_trim(rest), "{");

		cell.size = 0;
		cell_escape(&cell, text_trim(name_take(&rest, ",")));
		if (cell.size == 0 && !is_quoted)
			die_usage("--names %s: a column name is missing",
			          quote(text_of(list)).string);
		if (!dictionary_add_new(names, buffer_text(&cell)))
			die_usage("--names has the column %s twice",
			          quote(buffer_text(&cell)).string);
	} while (text_take(&rest, ","));
	buffer_free(&cell);
}

static bool do_without_header(struct table *table)
{
	const struct table_options *options = table->options;
	struct input *input = &table->input;
	char separator = separator_asked(options->csv);
	struct text row;

	for (size_t i = 0; i < options->names.count; i++)
		add_given_names(&table->file_names, options->names.items[i]);
	table->file_width = table->file_names.count;
	skip_lines(input, options->skip >= 0 ? (size_t)options->skip : 0);
	if (!options->strict)
		skip_blank_lines(input);
	if (!input_peek_line(input, &(size_t){0}, &row))
		return (input->line > 0 && options->skip > 0 && !input->failure) ||
		       fail_as_empty(input);
	if (!input_check_line_ends(input, row))
		return false;
	if (!separator && !options->strict)
		separator = layout_separator_of_rows(input, table->file_width);
	if (separator)
		table->csv = csv_reader_new(separator, true);
	return !input->failure;
}

bool table_read_header(struct table *table, struct strings wanted)
{
	struct input *input = &table->input;
	bool strict = table->options->strict;
	struct text header;
	char separator = 0;

	if (table->options->names.count > 0)
		return do_without_header(table);
	if (!find_header(table, wanted, &separator))
		return false;
	if (separator)
		table->csv = csv_reader_new(separator, true);
	bool read = separator ? csv_reader_next(table->csv, input, &header)
	                      : input_line(input, &header);
	if (!read || !input_check_line_ends(input, header) ||
	    (!strict && !check_kind(input, header)))
		return false;
	if (input->unterminated)
		input_warn(input, "the last line has no newline, so it may be cut");

	buffer_set(&table->rewritten, header); /* looking ahead may move the line */
	header = buffer_text(&table->rewritten);
	if (!strict && !text_starts(header, "\t") &&
	    layout_has_row_names(input, separator, count_cells(header)))
		dictionary_add(&table->file_names, text_of(""));
	return !input->failure && read_names(table, header);
}
