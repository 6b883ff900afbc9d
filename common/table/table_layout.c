#include "common/table/table_layout.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/csv_reader.h"
#include "common/table/names.h"

enum { MOST_TITLES = 10, MOST_LINES_AHEAD = 1000 };

/* One way to read the file. */
struct guess {
	bool found;
	char separator; /* 0 for tabs */
	size_t lines_above, filled;
	bool holds_wanted;
	bool is_quoted;      /* every name is, as R and pandas can write them */
	bool has_rows_alike; /* the next line has as many cells */
};

static size_t count_cells(struct text cells, size_t *filled)
{
	size_t count = 1;

	for (size_t i = 0; i < cells.size; i++)
		count += cells.data[i] == '\t';
	for (*filled = 0; cells.size > 0;)
		*filled += text_trim(text_cut(&cells, '\t')).size > 0;
	return count;
}

static bool is_quoted(struct text header)
{
	while (header.size > 0) {
		struct text cell = text_cut(&header, '\t');

		if (cell.size < 2 || !text_starts(cell, "\"") || !text_ends(cell, "\""))
			return false;
	}
	return true;
}

static bool holds(struct text header, const struct strings *wanted)
{
	struct dictionary names = {0};
	size_t held = 0;

	while (wanted->count > 0 && header.size > 0)
		dictionary_add(&names, text_trim(text_cut(&header, '\t')));
	while (held < wanted->count && names_find(&names, wanted->items[held]) != DICTIONARY_ABSENT)
		held++;
	dictionary_free(&names);
	return held == wanted->count;
}

static bool peek_cells(struct input *input, char separator, size_t *ahead, struct buffer *cells)
{
	struct text line;

	if (!input_peek_line(input, ahead, &line))
		return false;
	if (separator)
		csv_convert_line(separator, line, cells);
	else
		buffer_set(cells, line);
	return true;
}

/* Looks for the first line with at least `least` filled cells, under at most `titles` others. */
static struct guess try(struct input *input, char separator, size_t least, size_t titles,
                        const struct strings *wanted)
{
	struct guess guess = {.separator = separator};
	struct buffer cells = {0};
	size_t ahead = 0, count = 0, filled;

	while (guess.lines_above < MOST_LINES_AHEAD &&
	       peek_cells(input, separator, &ahead, &cells)) {
		count = count_cells(buffer_text(&cells), &guess.filled);
		guess.found = guess.filled >= least;
		if (guess.found || (guess.filled > 0 && titles-- == 0))
			break;
		guess.lines_above++;
	}
	guess.is_quoted = guess.found && is_quoted(buffer_text(&cells));
	guess.holds_wanted = guess.found && holds(buffer_text(&cells), wanted);
	if (guess.found && separator && guess.lines_above > 0 &&
	    peek_cells(input, separator, &ahead, &cells))
		guess.has_rows_alike = count_cells(buffer_text(&cells), &filled) == count;
	buffer_free(&cells);
	return guess;
}

static bool is_better(struct guess a, struct guess b)
{
	if (a.found != b.found || a.holds_wanted != b.holds_wanted)
		return a.found > b.found || a.holds_wanted > b.holds_wanted;
	return a.lines_above != b.lines_above ? a.lines_above < b.lines_above : a.filled > b.filled;
}

static struct guess choose(struct input *input, char asked, size_t titles,
                           const struct strings *wanted)
{
	struct guess table = try(input, asked, 2, titles, wanted);

	if (!asked && table.is_quoted)
		return try(input, '\t', 2, titles, wanted);
	if (table.holds_wanted)
		return table;
	struct guess column = try(input, asked, 1, 0, wanted);
	if (!asked) {
		struct guess csv = try(input, ',', 2, titles, wanted);
		struct guess semicolons = try(input, ';', 2, titles, wanted);

		csv = is_better(semicolons, csv) ? semicolons : csv;
		/* With no name to go by, a column of prose must not pass for CSV under a title. */
		bool credible = csv.lines_above == 0 || csv.has_rows_alike || wanted->count > 0;
		if (csv.holds_wanted && credible)
			return csv;
		if (!table.found && credible)
			table = csv;
	}
	return column.holds_wanted || !table.found ? column : table;
}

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

bool layout_find(struct input *input, const struct table_options *options,
                 const struct strings *wanted, char *separator)
{
	bool told = options->skip >= 0;
	char asked = separator_asked(options->csv);
	struct text line;

	skip_lines(input, told ? (size_t)options->skip : 0);
	*separator = asked;
	if (options->strict && input_peek_line(input, &(size_t){0}, &line))
		return true;
	for (size_t ahead = 0; input_peek_line(input, &ahead, &line) && text_trim(line).size == 0;
	     ahead = 0)
		skip_lines(input, 1);
	struct guess guess = choose(input, asked, told ? 0 : MOST_TITLES, wanted);
	if (!guess.found)
		return input_fail(input, "the input is empty: expected a table with a header line");
	skip_lines(input, guess.lines_above);
	if (guess.separator && !asked && guess.lines_above > 0 && wanted->count == 0)
		input_warn(input, "read as CSV whose title ends here; if this is a table of one "
		                  "column, give --skip 0");
	*separator = guess.separator;
	return true;
}
