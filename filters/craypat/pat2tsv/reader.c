#include "filters/craypat/pat2tsv/reader.h"

#include <inttypes.h>

#include "filters/craypat/pat2tsv/facts.h"
#include "filters/craypat/pat2tsv/layouts.h"

typedef enum ending layout_reader(struct lines *lines, struct transcript *transcript);

static enum ending read_no_rows(struct lines *lines, struct transcript *transcript)
{
	(void)lines;
	(void)transcript;
	return ENDING_WHOLE;
}

/* How to read a body that starts with `line`; NULL if none does. */
static layout_reader *layout_of(struct text line)
{
	if (is_rule(line, '='))
		return blocks_read;
	if (text_starts(line, "Level,") || text_starts(line, "\"Level\","))
		return commas_read;
	if (line.data[0] != '|' && (text_find(line, " |") || text_find(line, "\t|")))
		return columns_read;
	if (text_starts(line, "No ") && text_find(line, " had data"))
		return read_no_rows;
	return NULL;
}

/* Moves to the first line of a table's body, past any title of its own. NULL if there is none. */
static layout_reader *find_body(struct reader *reader, enum ending *ending)
{
	struct lines *lines = &reader->lines;
	struct doubts before_last = lines->doubts;

	*ending = ENDING_INTERRUPTED;
	for (size_t passed = 0; passed < MOST_STRAY_LINES; passed++) {
		if (!lines_next(lines)) {
			*ending = ENDING_CUT;
			break;
		}
		if (lines->landmark != LANDMARK_NONE) {
			lines_unread(lines);
			break;
		}
		layout_reader *layout = layout_of(lines->text);
		if (layout == blocks_read) /* the last line named the levels */
			lines->doubts = before_last;
		if (layout)
			return layout;
		before_last = lines->doubts;
		if (reader->title.size == 0)
			buffer_set(&reader->title, lines->text);
		else if (!text_ends(lines->text, " shown.")) /* 10 of 17 files shown. */
			lines_doubt(lines);
	}
	return NULL;
}

static void complain_of_doubts(struct reader *reader)
{
	struct input *input = reader->lines.input;
	struct doubts *doubts = &reader->lines.doubts;
	size_t line = input->line;

	if (doubts->count == 0 || input->failure)
		return;
	input->line = doubts->line;
	if (reader->strict)
		input_fail(input, "a line in a table is not understood: %s", doubts->text.string);
	else if (doubts->has_row && !reader->forgives_cuts)
		input_fail_cut(input,
		               "a line in a table is not understood, and may be a torn row: %s",
		               doubts->text.string);
	else
		input_warn(input, "left out %zu %s not understood in a table, starting with %s",
		           doubts->count, doubts->count == 1 ? "line that is" : "lines that are",
		           doubts->text.string);
	input->line = line;
	*doubts = (struct doubts){0};
}

static void judge_table(struct reader *reader, uint64_t number, enum ending ending)
{
	struct input *input = reader->lines.input;

	/* A report that has its header would have its trailer too. */
	if (ending == ENDING_CUT || (ending == ENDING_UNMARKED && reader->has_header))
		input_fail_cut(input,
		               "the report is cut short: the input ends inside table %" PRIu64,
		               number);
	else if (ending == ENDING_INTERRUPTED && reader->lines.landmark == LANDMARK_VERSION &&
	         !reader->forgives_cuts)
		input_fail_cut(input,
		               "the report is cut short: another starts inside table %" PRIu64,
		               number);
	else if (ending == ENDING_INTERRUPTED && reader->strict)
		input_fail(input, "table %" PRIu64 " has no closing rule", number);
	else if (ending == ENDING_INTERRUPTED && !reader->forgives_cuts)
		input_fail_cut(input,
		               "table %" PRIu64 " has no closing rule, so rows may be missing",
		               number);
	else if (ending == ENDING_INTERRUPTED)
		input_warn(input, "table %" PRIu64 " has no closing rule, so rows may be missing",
		           number);
	else if (reader->strict || (reader->lines.doubts.has_row && !reader->forgives_cuts))
		complain_of_doubts(reader);
}

/* Starts on "Table N:". False, with that line unread, if the table belongs to the next report. */
static bool read_table(struct reader *reader, struct transcript *transcript)
{
	struct lines *lines = &reader->lines;
	struct doubts before = lines->doubts;
	struct text title = lines->text;
	uint64_t number = 0;
	enum ending ending;

	take_table_number(&title, &number);
	if (number <= reader->last_table) {
		lines_unread(lines);
		return false;
	}
	buffer_set(&reader->title, title);
	reader->is_over = false;
	lines->input->in_report = true;
	layout_reader *layout = find_body(reader, &ending);
	if (layout) {
		reader->last_table = number;
		transcript_enter_table(transcript, number, buffer_text(&reader->title));
		ending = layout(lines, transcript);
	}
	if (layout || reader->has_header || reader->awaits_table)
		judge_table(reader, number, ending);
	else /* a program has tables of its own */
		lines->doubts = before;
	reader->awaits_table = false;
	return true;
}

static void read_header(struct reader *reader, struct transcript *transcript)
{
	transcript_clear(transcript);
	reader->has_header = reader->lines.input->in_report = true;
	facts_add(transcript, buffer_text(&reader->version));
	facts_read_header(&reader->lines, transcript);
	reader->version.size = 0;
}

/* Starts on the version. False if it opens a header, and that belongs to the next report. */
static bool read_version(struct reader *reader, struct transcript *transcript)
{
	struct lines *lines = &reader->lines;
	bool opens_header = false;

	reader->is_craypat = true;
	reader->is_over = false;
	buffer_set(&reader->version, lines->text);
	if (lines_next(lines)) {
		opens_header = facts_begin_with(lines->text);
		lines_unread(lines);
	}
	if (!opens_header)
		reader->version.size = 0;
	else if (reader->last_table == 0)
		read_header(reader, transcript);
	return reader->version.size == 0;
}

/* False at the end of the current report. */
static bool read_part(struct reader *reader, struct transcript *transcript)
{
	switch (reader->lines.landmark) {
	case LANDMARK_VERSION:
		return read_version(reader, transcript);
	case LANDMARK_TABLE:
		return read_table(reader, transcript);
	case LANDMARK_NOTES:
		reader->awaits_table = true;
		return true;
	case LANDMARK_ENVIRONMENT:
		if (reader->last_table > 0)
			reader->is_over = facts_read_environment(&reader->lines, transcript);
		return true;
	case LANDMARK_SECTION:
		reader->is_over |= text_find(reader->lines.text, "End of CrayPat-lite") != NULL;
		return true;
	default:
		return true;
	}
}

static void fail_for_no_table(struct reader *reader)
{
	struct input *input = reader->lines.streams.whole;
	bool is_empty = input->line == 0;

	input->line = 0;
	if (is_empty)
		input_fail(input, "the input is empty");
	else if (reader->is_craypat)
		input_fail(input,
		           "CrayPat ran, but there is no table: no line starts with 'Table N:'; "
		           "run pat_report on the experiment, and give all of its output");
	else
		input_fail(input, "not a CrayPat report: no line 'Table N:' starts a table");
}

static bool next_line(struct reader *reader)
{
	reader->lines.input->in_report =
		(reader->has_header && !reader->is_over) || reader->awaits_table;
	return lines_next(&reader->lines);
}

static void judge_end(struct reader *reader)
{
	struct input *input = reader->lines.input;

	if (input->failure || reader->reports == 0)
		return;
	if (reader->awaits_table || (reader->has_header && reader->last_table == 0))
		input_fail_cut(
			input,
			"the report is cut short: the input ends where a table should follow");
	else if (input->unterminated && reader->has_header && !reader->is_over)
		input_fail_cut(input, "the report is cut short: its last line has no newline");
	else if (input->unterminated) /* even after a whole report, since a log may hold more */
		input_warn(input, "the last line has no newline, so the input may be cut");
	complain_of_doubts(reader);
}

/* Up to the next report, or the end of the stream. False if there was no table. */
static bool read_report(struct reader *reader, struct transcript *transcript)
{
	const struct input *input = reader->lines.input;

	transcript_clear(transcript);
	reader->last_table = 0;
	reader->has_header = reader->stream_has_more = false;
	if (reader->version.size > 0)
		read_header(reader, transcript);
	while (!reader->stream_has_more && next_line(reader))
		reader->stream_has_more = !read_part(reader, transcript);
	reader->reports += reader->last_table > 0;
	if (!reader->stream_has_more)
		judge_end(reader);
	return reader->last_table > 0 && (!input->failure || input->cut);
}

static bool next_stream(struct reader *reader)
{
	reader->awaits_table = reader->is_over = false;
	reader->lines.doubts = (struct doubts){0};
	return lines_next_stream(&reader->lines);
}

bool reader_next(struct reader *reader, struct transcript *transcript)
{
	while (reader->stream_has_more || next_stream(reader))
		if (read_report(reader, transcript))
			return true;
	if (reader->reports == 0)
		fail_for_no_table(reader);
	return false;
}

void reader_free(struct reader *reader)
{
	buffer_free(&reader->version);
	buffer_free(&reader->title);
}
