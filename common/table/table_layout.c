/*
 * A title is a line with only its first cell filled. The header is the first line under the titles,
 * of which there may be ten. A file is read in the first of these ways whose header holds the
 * wanted columns:
 *
 * 1. Cut at tabs. If every name is in quotes, the cells may be too.
 * 2. As CSV. If no column is wanted, its rows must agree with its header.
 * 3. As one column, named by the first line.
 *
 * If none does, the choice is made as if no column were wanted, so that the error lists the header
 * that the user would recognise.
 */
#include "common/table/table_layout.h"

#include "common/base/memory.h"
#include "common/table/lookahead.h"
#include "common/table/names.h"

enum { MOST_TITLES = 10 };

/* One way to read the file. */
struct reading {
	struct layout layout;
	struct record header;
	bool fits; /* there is a header, and it holds the wanted columns */
};

static bool holds(struct text header, const struct strings *wanted)
{
	struct dictionary names = {0};
	struct folded_names folded = {0};
	size_t held = 0;

	while (wanted->count > 0 && header.size > 0)
		dictionary_add(&names, text_trim(text_cut(&header, '\t')));
	dictionary_add(&names, text_of("")); /* the column of row names may be yet to come */
	while (held < wanted->count &&
	       names_look_up(&names, &folded, text_of(wanted->items[held])) != DICTIONARY_ABSENT)
		held++;
	names_free_folded(&folded);
	dictionary_free(&names);
	return held == wanted->count;
}

/*
 * R writes one cell more in each row: its name, which no other row has. It is not so if the rows
 * only end in a stray separator, or if the first is words above numbers, and so the true header.
 */
static bool rows_have_names(struct lookahead rows, size_t header_width)
{
	struct dictionary names = {0};
	bool named = true, fills_last = false, starts_with_words = false;

	while (named && names.count < LAYOUT_ROWS && lookahead_next(&rows)) {
		struct text cells = buffer_text(&rows.cells), name = text_cut(&cells, '\t');

		if (names.count == 0)
			starts_with_words = !rows.record.has_number;
		named = rows.record.width == header_width + 1 && name.size > 0 &&
		        dictionary_add_new(&names, name) &&
		        !(starts_with_words && rows.record.has_number);
		fills_last |= rows.record.last_filled == header_width;
	}
	dictionary_free(&names);
	lookahead_free(&rows);
	return named && fills_last;
}

bool layout_has_row_names(struct input *input, char separator, size_t header_width)
{
	return rows_have_names(lookahead_at(input, separator, 0), header_width);
}

/*
 * A line with one filled cell is a title, unless it heads one column beside row names: with an
 * empty cell before it, as pandas writes that, or in quotes above a number, as R does.
 */
static bool is_title(const struct lookahead *line, const struct strings *wanted)
{
	struct record record = line->record;
	bool of_pandas = record.last_filled == 1, of_r = record.width == 1 && record.is_quoted;

	if (record.filled > 1)
		return false;
	if (!(of_pandas || of_r) || !holds(buffer_text(&line->cells), wanted))
		return true;
	struct lookahead next = lookahead_at(line->input, line->separator, record.end);
	bool has_row = lookahead_next(&next);
	lookahead_free(&next);
	if (of_pandas)
		return has_row &&
		       (next.record.width != record.width || next.record.last_filled > 1);
	return !has_row || !next.record.is_name_and_number;
}

static struct reading under_titles(struct input *input, char separator,
                                   const struct layout_hints *hints)
{
	struct lookahead line = lookahead_at(input, separator, 0);
	bool found = false;

	for (size_t tries = hints->no_titles ? 1 : MOST_TITLES + 1;
	     tries > 0 && !found && lookahead_next(&line); tries--)
		found = !is_title(&line, &hints->wanted);
	struct reading reading = {{found, separator, line.record.lines_above},
	                          line.record,
	                          found && holds(buffer_text(&line.cells), &hints->wanted)};
	lookahead_free(&line);
	return reading;
}

/* Rule 1. */
static struct reading with_tabs(struct input *input, const struct layout_hints *hints)
{
	struct reading plain = under_titles(input, 0, hints);

	return plain.layout.found && plain.header.is_quoted ? under_titles(input, '\t', hints)
	                                                    : plain;
}

/* The first row decides. Under a title more must agree, since a column of prose has commas too. */
static bool rows_agree(struct input *input, const struct reading *csv)
{
	struct lookahead start = lookahead_at(input, csv->layout.separator, csv->header.end);
	struct lookahead rows = start;
	bool is_titled = csv->layout.lines_above > 0, agree = true;
	size_t seen = 0;

	for (; agree && seen < (is_titled ? LAYOUT_ROWS : 1) && lookahead_next(&rows); seen++)
		agree = rows.record.width == csv->header.width;
	lookahead_free(&rows);
	return agree ? seen > 0 || !is_titled : rows_have_names(start, csv->header.width);
}

/* Rule 2: of the separators that fit, the one whose header is highest, and then widest. */
static struct reading as_csv(struct input *input, const struct layout_hints *hints)
{
	struct reading best = {0};

	for (const char *separator = ",; "; *separator; separator++) {
		struct reading csv = under_titles(input, *separator, hints);
		size_t above = csv.layout.lines_above;

		if (!csv.fits || (*separator == ' ' && (!csv.header.is_quoted || above > 0)) ||
		    (hints->wanted.count == 0 && !rows_agree(input, &csv)))
			continue;
		if (!best.fits || above < best.layout.lines_above ||
		    (above == best.layout.lines_above && csv.header.filled > best.header.filled))
			best = csv;
	}
	return best;
}

/* Rule 3. */
static struct reading as_column(struct input *input, char separator, const struct strings *wanted)
{
	struct lookahead line = lookahead_at(input, separator, 0);
	bool found = lookahead_next(&line);
	struct reading reading = {{found, separator, line.record.lines_above},
	                          line.record,
	                          found && holds(buffer_text(&line.cells), wanted)};

	lookahead_free(&line);
	return reading;
}

/* Whether the tabs that rule 1 went by are only text, inside the quotes of a CSV file. */
static bool tabs_are_quoted(struct input *input, const struct reading *tabs,
                            const struct layout_hints *hints)
{
	struct text start = input_peek(input, tabs->header.end);
	size_t quotes = 0;

	for (size_t i = 0; i < start.size && i < tabs->header.end && start.data[i] != '\t'; i++)
		quotes += start.data[i] == '"';
	if (quotes % 2 == 0)
		return false;
	struct reading csv = as_csv(input, hints);
	return csv.fits && csv.layout.lines_above <= tabs->layout.lines_above;
}

/* Whether one of the first rows has a separator that the header has too. */
static bool may_be_ragged_csv(struct input *input, const struct reading *column)
{
	bool may = false;

	for (const char *separator = ",;"; *separator && !may; separator++) {
		struct lookahead line = lookahead_at(input, *separator, 0);

		if (lookahead_next(&line) && line.record.filled > 1 && column->header.width == 1)
			for (size_t i = 0; i < LAYOUT_ROWS && !may && lookahead_next(&line); i++)
				may = line.record.width > 1;
		lookahead_free(&line);
	}
	return may;
}

static struct reading doubted(struct reading reading, bool is_doubtful, const char *doubt)
{
	reading.layout.doubt = is_doubtful ? doubt : NULL;
	return reading;
}

static struct reading by_the_rules(struct input *input, const struct layout_hints *hints)
{
	bool is_blind = hints->wanted.count == 0;
	struct reading tabs = with_tabs(input, hints);

	if (tabs.fits && !tabs_are_quoted(input, &tabs, hints))
		return doubted(tabs,
		               is_blind && tabs.layout.lines_above > 0 &&
		                       tabs.header.is_name_and_number,
		               "the title ends here, though the next line looks like a row; if the "
		               "first line is the header, give --skip 0");
	struct reading csv = as_csv(input, hints), column = as_column(input, 0, &hints->wanted);
	if (csv.fits)
		return doubted(
			csv, csv.layout.lines_above > 0 && column.fits,
			"read as CSV whose title ends here; if this is a table of one column, "
			"give --skip 0");
	if (!column.fits && column.header.is_quoted)
		return as_column(input, '\t', &hints->wanted);
	return doubted(column, is_blind && may_be_ragged_csv(input, &column),
	               "read as one column, since the first row does not agree with the header's "
	               "separators; give --csv or --strict to settle it");
}

static struct reading with_separator(struct input *input, const struct layout_hints *hints)
{
	struct reading csv = under_titles(input, hints->separator, hints);

	return csv.fits ? csv : as_column(input, hints->separator, &hints->wanted);
}

struct layout layout_choose(struct input *input, const struct layout_hints *hints)
{
	struct layout_hints blind = {.separator = hints->separator, .no_titles = hints->no_titles};
	struct reading reading =
		hints->separator ? with_separator(input, hints) : by_the_rules(input, hints);

	if (reading.fits || hints->wanted.count == 0)
		return reading.layout;
	struct layout layout = layout_choose(input, &blind);
	layout.doubt = NULL;
	return layout;
}

bool layout_is_foreign(struct text line)
{
	static const char *const starts[] = {"---", "<?", "<!", "{\"", "[{", "#!", "%PDF"};
	bool foreign = text_is(line, "{") || text_is(line, "[");

	for (size_t i = 0; i < COUNT_OF(starts); i++)
		foreign |= text_starts(line, starts[i]);
	return foreign;
}

bool layout_is_binary(struct text line)
{
	for (size_t i = 0; i < line.size; i++)
		if ((unsigned char)line.data[i] < ' ' && line.data[i] != '\t')
			return true;
	return false;
}
