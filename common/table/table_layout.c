/*
 * A title is a line with only its first cell filled. The header is the first line under the titles,
 * of which there may be ten. A file is read by the first of the rules below whose header holds the
 * wanted columns. If none does, the choice is made again as if no column were wanted, so that the
 * error lists the header that the user would recognise.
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

/* Takes the lookahead's record for the header if `found`, and frees the lookahead. */
static struct reading reading_at(struct lookahead *line, bool found,
                                 const struct layout_hints *hints)
{
	struct reading reading = {{found, line->separator, line->record.lines_above},
	                          line->record,
	                          found && holds(buffer_text(&line->cells), &hints->wanted)};

	lookahead_free(line);
	return reading;
}

static struct reading under_titles(struct input *input, char separator,
                                   const struct layout_hints *hints)
{
	struct lookahead line = lookahead_at(input, separator, 0);
	bool found = false;

	for (size_t tries = hints->no_titles ? 1 : MOST_TITLES + 1;
	     tries > 0 && !found && lookahead_next(&line); tries--)
		found = !is_title(&line, &hints->wanted);
	return reading_at(&line, found, hints);
}

/* The first line is the header, however few cells it has. */
static struct reading at_top(struct input *input, char separator, const struct layout_hints *hints)
{
	struct lookahead line = lookahead_at(input, separator, 0);

	return reading_at(&line, lookahead_next(&line), hints);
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

/*
 * CSV: of the separators that fit, the one whose header is highest, and then widest. Spaces count
 * only between quoted names with no title. If no column is wanted, the rows must agree with the
 * header.
 */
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

/* Whether the header's first tab lies between quotes. */
static bool is_tab_quoted(struct input *input, const struct record *header)
{
	struct text start = input_peek(input, header->end);
	size_t quotes = 0;

	for (size_t i = 0; i < start.size && i < header->end && start.data[i] != '\t'; i++)
		quotes += start.data[i] == '"';
	return quotes % 2 == 1;
}

/* Tabs, unless they are only text inside CSV. If every name is in quotes, the cells may be too. */
static struct reading with_tabs(struct input *input, const struct layout_hints *hints)
{
	struct reading tabs = under_titles(input, 0, hints);

	if (tabs.layout.found && tabs.header.is_quoted)
		tabs = under_titles(input, '\t', hints);
	if (tabs.fits && is_tab_quoted(input, &tabs.header)) {
		struct reading csv = as_csv(input, hints);

		tabs.fits = !csv.fits || csv.layout.lines_above > tabs.layout.lines_above;
	}
	return tabs;
}

/* One column, named by the first line: as it stands, or else without its quotes. */
static struct reading as_column(struct input *input, const struct layout_hints *hints)
{
	struct reading column = at_top(input, 0, hints);

	return !column.fits && column.header.is_quoted ? at_top(input, '\t', hints) : column;
}

static struct reading with_given_separator(struct input *input, const struct layout_hints *hints)
{
	return under_titles(input, hints->separator, hints);
}

static struct reading as_given_column(struct input *input, const struct layout_hints *hints)
{
	return at_top(input, hints->separator, hints);
}

/* What speaks against a rule that fits. Each gives a warning, or NULL. */

static const char *doubt_tabs(struct input *input, const struct layout_hints *hints,
                              const struct reading *tabs)
{
	(void)input;
	if (hints->wanted.count > 0 || tabs->layout.lines_above == 0 ||
	    !tabs->header.is_name_and_number)
		return NULL;
	return "the title ends here, though the next line looks like a row; if the first line is "
	       "the header, give --skip 0";
}

static const char *doubt_csv(struct input *input, const struct layout_hints *hints,
                             const struct reading *csv)
{
	if (csv->layout.lines_above == 0 || !at_top(input, 0, hints).fits)
		return NULL;
	return "read as CSV whose title ends here; if this is a table of one column, give --skip 0";
}

/* Whether the header has the separator, and so has one of the first rows. */
static bool may_be_ragged_csv(struct input *input, char separator)
{
	struct lookahead line = lookahead_at(input, separator, 0);
	bool may = false;

	if (lookahead_next(&line) && line.record.filled > 1)
		for (size_t i = 0; i < LAYOUT_ROWS && !may && lookahead_next(&line); i++)
			may = line.record.width > 1;
	lookahead_free(&line);
	return may;
}

static const char *doubt_column(struct input *input, const struct layout_hints *hints,
                                const struct reading *column)
{
	if (hints->wanted.count > 0 || column->header.width != 1 ||
	    !(may_be_ragged_csv(input, ',') || may_be_ragged_csv(input, ';')))
		return NULL;
	return "read as one column, since the first row does not agree with the header's "
	       "separators; give --csv or --strict to settle it";
}

static const struct rule {
	bool is_for_given_separator;
	struct reading (*read)(struct input *input, const struct layout_hints *hints);
	const char *(*doubt)(struct input *input, const struct layout_hints *hints,
	                     const struct reading *reading);
} rules[] = {
	{false, with_tabs, doubt_tabs},   {false, as_csv, doubt_csv},
	{false, as_column, doubt_column}, {true, with_given_separator},
	{true, as_given_column},
};

struct layout layout_choose(struct input *input, const struct layout_hints *hints)
{
	for (const struct rule *rule = rules; rule < rules + COUNT_OF(rules); rule++) {
		if (rule->is_for_given_separator != (hints->separator != 0))
			continue;
		struct reading reading = rule->read(input, hints);
		if (!reading.fits)
			continue;
		reading.layout.doubt = rule->doubt ? rule->doubt(input, hints, &reading) : NULL;
		return reading.layout;
	}
	if (hints->wanted.count == 0)
		return (struct layout){.found = false};
	struct layout_hints blind = {.separator = hints->separator, .no_titles = hints->no_titles};
	struct layout layout = layout_choose(input, &blind);
	layout.doubt = NULL;
	return layout;
}

/* A semicolon comes before a comma, which beside one is a decimal point. */
char layout_separator_of_rows(struct input *input, size_t width)
{
	static const char separators[] = {0, ';', ',', ' '};
	const struct layout_hints none = {0};

	for (size_t i = 0; i < sizeof separators; i++) {
		struct record row = at_top(input, separators[i], &none).header;

		if (separators[i] == 0 && (row.width > 1 || width == 1))
			return row.is_quoted ? '\t' : 0;
		if (row.width == width)
			return separators[i];
	}
	return 0;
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
