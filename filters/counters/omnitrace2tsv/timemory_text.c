/* timemory's text tables: a title, a header and rows, with bars between cells and rules around. */
#include "common/base/report.h"
#include "filters/counters/omnitrace2tsv/timemory.h"

/* How far we look for the first table before calling the input something else. */
enum { MOST_LEADING_LINES = 10000, MOST_COLUMNS = 32 };

/* The statistics are columns too. */
enum column { LABEL = TIMEMORY_STATISTICS, METRIC, UNITS, SUM, UNKNOWN, COLUMN_KINDS };

static const char *const headings[UNKNOWN] = {
	[TIMEMORY_DEPTH] = "DEPTH",   [TIMEMORY_COUNT] = "COUNT", [TIMEMORY_MEAN] = "MEAN",
	[TIMEMORY_MIN] = "MIN",       [TIMEMORY_MAX] = "MAX",     [TIMEMORY_VARIANCE] = "VAR",
	[TIMEMORY_STDDEV] = "STDDEV", [TIMEMORY_SELF] = "% SELF", [LABEL] = "LABEL",
	[METRIC] = "METRIC",          [UNITS] = "UNITS",          [SUM] = "SUM"};

struct reader {
	struct timemory *profile;
	struct input *input;
	enum column columns[MOST_COLUMNS]; /* after the label */
	size_t width;                      /* their number; 0 outside a table */
	size_t tables;
	int rules_due; /* before the table may end: one under the header, one under the rows */
	struct buffer title;        /* stands in for a missing METRIC */
	struct buffer depth, count; /* of the current region */
};

static bool is_rule(struct text inside)
{
	for (size_t i = 0; i < inside.size; i++)
		if (inside.data[i] != '-' && inside.data[i] != '|')
			return false;
	return inside.size > 0;
}

static enum column column_headed(struct text heading)
{
	enum column column = 0;

	while (column < UNKNOWN &&
	       !text_equal_folded(text_trim(heading), text_of(headings[column])))
		column++;
	return column;
}

static bool read_header(struct reader *reader, struct text inside)
{
	bool has_sum = false;

	if (!text_equal_folded(text_trim(text_cut(&inside, '|')), text_of(headings[LABEL])))
		return false;
	for (reader->width = 0; inside.size > 0 && reader->width < MOST_COLUMNS; reader->width++) {
		reader->columns[reader->width] = column_headed(text_cut(&inside, '|'));
		has_sum |= reader->columns[reader->width] == SUM;
	}
	if (inside.size > 0)
		input_fail(reader->input, "the table has over %d columns", MOST_COLUMNS);
	if (!has_sum)
		input_fail(reader->input,
		           "the table has no column SUM; read the JSON file instead");
	reader->profile->scope.depth = reader->profile->process.size = 0;
	reader->tables++;
	reader->rules_due = 2;
	return true;
}

/* From the right, because a label holds bars. */
static bool split_row(const struct reader *reader, struct text inside, struct text *cells)
{
	for (size_t i = reader->width; i-- > 0;) {
		const char *bar = memrchr(inside.data, '|', inside.size);

		if (!bar)
			return false;
		cells[reader->columns[i]] = text_trim(text_between(bar + 1, text_end(inside)));
		inside = text_between(inside.data, bar);
	}
	cells[LABEL] = text_trim(inside);
	return true;
}

/* For a table with no DEPTH: after ">>> ", each level but the first indents "|_" by two. */
static uint64_t depth_by_indent(struct text label)
{
	const char *arrows = text_find(label, ">>> ");
	struct text indented = arrows ? text_between(arrows + 4, text_end(label)) : label;
	struct text name = text_trim(indented);

	return text_starts(name, "|_") ? (indented.size - name.size) / 2 + 1 : 0;
}

static bool enter_region(struct reader *reader, const struct text *cells)
{
	uint64_t depth;

	if (cells[TIMEMORY_DEPTH].size == 0)
		depth = depth_by_indent(cells[LABEL]);
	else if (!text_to_unsigned(cells[TIMEMORY_DEPTH], &depth))
		return input_fail(reader->input, "the depth %s is not a whole number",
		                  quote(cells[TIMEMORY_DEPTH]).string);
	buffer_set(&reader->depth, cells[TIMEMORY_DEPTH]);
	buffer_set(&reader->count, cells[TIMEMORY_COUNT]);
	return timemory_enter(reader->profile, cells[LABEL], depth);
}

/* A row with no label is a further metric of the region above. */
static bool read_row(struct reader *reader, struct text *cells)
{
	if (cells[LABEL].size > 0 && !enter_region(reader, cells))
		return false;
	if (reader->profile->scope.depth == 0)
		return input_fail(reader->input, "the table's first row has no label");
	struct timemory_entry entry = {
		.metric = cells[METRIC].size > 0 ? cells[METRIC] : buffer_text(&reader->title),
		.unit = cells[UNITS],
		.sum = cells[SUM]};
	memcpy(entry.statistics, cells, sizeof entry.statistics);
	entry.statistics[TIMEMORY_DEPTH] = buffer_text(&reader->depth);
	entry.statistics[TIMEMORY_COUNT] = buffer_text(&reader->count);
	reader->rules_due = 1;
	return timemory_give(reader->profile, &entry);
}

static void read_barred_line(struct reader *reader, struct text line)
{
	struct text cells[COLUMN_KINDS] = {0};
	bool is_whole = line.size > 1 && text_ends(line, "|");
	struct text inside = {line.data + 1, line.size - 1 - is_whole};

	if (is_rule(inside))
		reader->rules_due -= reader->rules_due > 0;
	else if (reader->input->unterminated && reader->tables > 0)
		input_fail_cut(reader->input, "the input stops inside a row");
	else if (is_whole && read_header(reader, inside))
		return;
	else if (is_whole && reader->width > 0 && split_row(reader, inside, cells))
		read_row(reader, cells);
	else if (reader->rules_due > 0 || (reader->width > 0 && text_find(inside, ">>>")))
		input_fail(reader->input, "expected %zu cells between bars, not %s",
		           reader->width + 1, quote(line).string);
	else if (!text_find_byte(inside, '|'))
		buffer_set(&reader->title, text_trim(inside));
}

void timemory_read_text(struct timemory *profile)
{
	struct input *input = profile->input;
	struct reader reader = {profile, input};

	for (struct text line; input_line(input, &line);) {
		line = text_trim(line);
		if (text_starts(line, "|"))
			read_barred_line(&reader, line);
		else if (line.size > 0 && reader.rules_due > 0)
			input_fail(input, "expected a row of the table, not %s",
			           quote(line).string);
		else if (line.size > 0)
			reader.width = 0;
		if (reader.tables == 0 && input->line > MOST_LEADING_LINES)
			break;
	}
	if (reader.rules_due > 0)
		input_fail_cut(input, "the table has no closing rule");
	else if (input->unterminated && reader.tables > 0 && !input->failure)
		input_warn(input, "the last line has no newline, so the input may be cut");
	bool is_empty = input->line == 0;
	input->line = 0;
	if (reader.tables == 0)
		input_fail(input,
		           is_empty ? "the input is empty"
		                    : "not from omnitrace: no Perfetto trace, no JSON, and no "
		                      "table with the column LABEL");
	buffer_free(&reader.title);
	buffer_free(&reader.depth);
	buffer_free(&reader.count);
}
