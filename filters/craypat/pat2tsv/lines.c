#include "filters/craypat/pat2tsv/lines.h"

#include "common/base/memory.h"

static const struct {
	const char *start;
	enum landmark landmark;
} landmarks[] = {
	{"CrayPat/X:", LANDMARK_VERSION},
	{"Notes for table ", LANDMARK_NOTES},
	{"Runtime environment variables:", LANDMARK_ENVIRONMENT},
	{"Report time environment variables:", LANDMARK_SECTION},
	{"Observation:", LANDMARK_SECTION},
};

bool is_rule(struct text text, char stroke)
{
	/* Bytes that each equal their neighbour are all the same. */
	return text.size >= 3 && text.data[0] == stroke &&
	       memcmp(text.data, text.data + 1, text.size - 1) == 0;
}

bool take_table_number(struct text *text, uint64_t *number)
{
	struct text rest = *text;

	if (!text_take(&rest, "Table ") || !text_find_byte(rest, ':') ||
	    !text_to_unsigned(text_cut(&rest, ':'), number) || *number == 0)
		return false;
	*text = text_trim(rest);
	return true;
}

static enum landmark find_landmark(struct text text)
{
	uint64_t number;

	if (text.data[0] == 'T' && take_table_number(&text, &number))
		return LANDMARK_TABLE;
	if (text_starts(text, "====") && text_ends(text, "====") && text_find_byte(text, ' '))
		return LANDMARK_SECTION;
	for (size_t i = 0; i < COUNT_OF(landmarks); i++)
		if (text.data[0] == landmarks[i].start[0] && text_starts(text, landmarks[i].start))
			return landmarks[i].landmark;
	return LANDMARK_NONE;
}

/* pat_report writes "\rProcessing step 2 of 13" to standard error, so it can land anywhere. */
static struct text without_progress(struct text line)
{
	for (;;) {
		struct text rest = text_after(line, line.size > 0 && line.data[0] == '\r');

		if (!text_starts(rest, "Processing step "))
			return rest;
		for (int word = 0; word < 4; word++)
			text_word(&rest);
		line = text_after(rest, rest.size > 0);
		text_digits(&line);
	}
}

bool lines_next_stream(struct lines *lines)
{
	lines->unread = false;
	lines->input = rank_streams_next(&lines->streams);
	if (lines->input)
		lines->input->is_job_log = true;
	return lines->input != NULL;
}

bool lines_next(struct lines *lines)
{
	struct text line;

	if (lines->unread) {
		lines->unread = false;
		return !lines->input->failure;
	}
	for (lines->gap = 0; rank_streams_line(&lines->streams, &line); lines->gap++) {
		line = without_progress(line);
		lines->text = text_trim(line);
		if (lines->text.size > 0) {
			lines->indent = (size_t)(lines->text.data - line.data);
			lines->landmark = find_landmark(lines->text);
			return true;
		}
	}
	return false;
}

/* Each layout has its sign: a bar, a level and a comma, or a wide gap before a number. */
static bool may_be_row(struct text text)
{
	struct text rest = text;

	if (text_find_byte(text, '|') || text_find(text, "%,") ||
	    (text_digits(&rest).size > 0 && text_starts(rest, ",")))
		return true;
	for (size_t i = 2; i < text.size; i++)
		if (is_digit(text.data[i]) && is_blank(text.data[i - 1]) &&
		    is_blank(text.data[i - 2]))
			return true;
	return false;
}

void lines_doubt(struct lines *lines)
{
	bool is_first_row = !lines->doubts.has_row && may_be_row(lines->text);

	if (lines->doubts.count++ > 0 && !is_first_row)
		return;
	lines->doubts.has_row = is_first_row;
	lines->doubts.line = lines->input->line;
	lines->doubts.text = quote(lines->text);
}
