/*
 *	==========================================
 *	  Total
 *	------------------------------------------
 *	  Thread Time               20.000000 secs
 *	  A_LONG_EVENT_NAME:
 *	    ITS_MASK  0.004G/sec  80,000,000 req
 *	==========================================
 *
 * A rule of = both closes a block and opens the next. Only a rule of - under a name shows that
 * there is a next, so until then what follows may as well be a job's own output.
 */
#include "filters/craypat/pat2tsv/layouts.h"

enum state {
	AFTER_RULE,   /* of = */
	AFTER_SCOPE,  /* a line that stands where a scope's name does */
	AFTER_TEXT,   /* any other line, which is a name only if a rule as wide follows */
	FIRST_METRIC, /* is next */
	AFTER_METRIC,
	AFTER_PIECE, /* of a metric's name, whose values are yet to come */
	ENDED,
};

struct blocks {
	struct lines *lines;
	struct transcript *transcript;
	size_t count;
	enum ending ending;

	size_t rule_indent, rule_width; /* of the last rule of = */
	size_t passed;                  /* lines since the last block */
	size_t margin;                  /* the indent of the scope's name, and of the metrics */
	struct buffer name;             /* the scope's or the metric's, so far */

	/* Lines count as not understood until they turn out to be a name, or after the table. */
	struct doubts doubts_before_name, doubts_after_block;
};

static enum state end(struct blocks *blocks, enum ending ending)
{
	blocks->ending = ending;
	return ENDED;
}

/* Names. */

/* An event's name is wrapped after a colon, and any other at a space. */
static bool wraps_at_colon(struct text name)
{
	return text_ends(name, ":") && !text_ends(name, " :");
}

static void begin_name(struct blocks *blocks)
{
	blocks->name.size = 0;
	blocks->doubts_before_name = blocks->lines->doubts;
}

static void extend_name(struct blocks *blocks, struct text piece)
{
	if (blocks->name.size > 0 && !wraps_at_colon(buffer_text(&blocks->name)))
		buffer_add_byte(&blocks->name, ' ');
	buffer_add(&blocks->name, piece);
}

static struct text accept_name(struct blocks *blocks)
{
	blocks->lines->doubts = blocks->doubts_before_name;
	return buffer_text(&blocks->name);
}

/* Whether `rest`, one space after `name`, is values that outgrew their field. */
static bool is_crowded(struct text name, struct text rest)
{
	return is_digit(rest.data[0]) && (text_ends(text_word(&rest), "/sec") ||
	                                  (names_an_event(name) && !text_ends(name, ":")));
}

/* Names hold single spaces only, so the first wider gap ends one. */
static struct text take_name(struct text *line)
{
	const char *at = line->data, *end = text_end(*line);

	for (; at < end && *at != '\t'; at++)
		if (*at == ' ' && (is_blank(at[1]) || is_crowded(text_between(line->data, at),
		                                                 text_between(at + 1, end))))
			break;
	struct text name = text_between(line->data, at);
	*line = text_trim(text_between(at, end));
	return name;
}

/* Between blocks. */

static enum state take_rule(struct blocks *blocks)
{
	blocks->rule_indent = blocks->lines->indent;
	blocks->rule_width = blocks->lines->text.size;
	return AFTER_RULE;
}

static enum state close_block(struct blocks *blocks)
{
	blocks->passed = 0;
	blocks->doubts_after_block = blocks->lines->doubts;
	return take_rule(blocks);
}

static enum state take_scope(struct blocks *blocks, enum state state)
{
	struct lines *lines = blocks->lines;
	bool continues = state != AFTER_RULE && blocks->margin > blocks->rule_indent &&
	                 lines->indent > blocks->margin;
	bool is_in_place =
		state == AFTER_RULE && lines->gap == 0 && lines->indent > blocks->rule_indent;

	if (!continues) {
		begin_name(blocks);
		blocks->margin = lines->indent;
	}
	extend_name(blocks, lines->text);
	lines_doubt(lines);
	if (continues)
		return state;
	return is_in_place || blocks->count == 0 ? AFTER_SCOPE : AFTER_TEXT;
}

static enum state open_block(struct blocks *blocks)
{
	transcript_enter_scope(blocks->transcript, accept_name(blocks), blocks->count++ == 0);
	return FIRST_METRIC;
}

/* No further block has come. That is a fault only if it was the first. */
static enum state leave(struct blocks *blocks, enum ending if_first)
{
	blocks->lines->doubts = blocks->doubts_after_block;
	return end(blocks, blocks->count == 0 ? if_first : ENDING_WHOLE);
}

static enum state step_between(struct blocks *blocks, enum state state)
{
	struct lines *lines = blocks->lines;

	if (blocks->passed++ == MOST_STRAY_LINES)
		return leave(blocks, ENDING_INTERRUPTED);
	if (!lines_next(lines))
		return state == AFTER_SCOPE ? end(blocks, ENDING_CUT) : leave(blocks, ENDING_CUT);
	if (lines->landmark != LANDMARK_NONE) {
		lines_unread(lines);
		return leave(blocks, ENDING_INTERRUPTED);
	}
	if (is_rule(lines->text, '='))
		return take_rule(blocks);
	if (!is_rule(lines->text, '-'))
		return take_scope(blocks, state);
	if (state == AFTER_SCOPE || (state == AFTER_TEXT && lines->text.size == blocks->rule_width))
		return open_block(blocks);
	return state;
}

/* Inside a block. */

static enum state doubt(struct blocks *blocks)
{
	lines_doubt(blocks->lines);
	return AFTER_METRIC;
}

static enum state take_piece(struct blocks *blocks, struct text piece, bool continues)
{
	if (!continues)
		begin_name(blocks);
	extend_name(blocks, piece);
	lines_doubt(blocks->lines);
	return AFTER_PIECE;
}

static enum state take_metric(struct blocks *blocks, enum state state)
{
	struct lines *lines = blocks->lines;
	struct text rest = lines->text, name = take_name(&rest);
	bool continues = state == AFTER_PIECE && (lines->indent > blocks->margin ||
	                                          wraps_at_colon(buffer_text(&blocks->name)));
	struct values values;

	if (lines->indent < blocks->margin || (lines->indent > blocks->margin && !continues))
		return doubt(blocks);
	if (rest.size == 0)
		return take_piece(blocks, name, continues);
	if (!values_read(rest, &values))
		return doubt(blocks);
	if (continues) {
		extend_name(blocks, name);
		name = accept_name(blocks);
	}
	if (values.items[0].unit.size == 0 && text_ends(name, ")"))
		values.items[0].unit = unit_in_heading(name);
	transcript_add_values(blocks->transcript, name, &values);
	return AFTER_METRIC;
}

static enum state step_inside(struct blocks *blocks, enum state state)
{
	struct lines *lines = blocks->lines;

	if (!lines_next(lines))
		return end(blocks, ENDING_CUT);
	if (lines->landmark != LANDMARK_NONE) {
		lines_unread(lines);
		return end(blocks, ENDING_INTERRUPTED);
	}
	bool is_closing = is_rule(lines->text, '=');
	if (lines->input->unterminated && !(is_closing && lines->text.size >= blocks->rule_width))
		return end(blocks, ENDING_CUT);
	if (is_closing)
		return close_block(blocks);
	if (state == FIRST_METRIC && blocks->margin <= blocks->rule_indent)
		blocks->margin = lines->indent; /* a paste has moved the scope's name */
	return take_metric(blocks, state);
}

enum ending blocks_read(struct lines *lines, struct transcript *transcript)
{
	struct blocks blocks = {lines, transcript};

	for (enum state state = close_block(&blocks); state != ENDED;)
		state = state < FIRST_METRIC ? step_between(&blocks, state)
		                             : step_inside(&blocks, state);
	buffer_free(&blocks.name);
	return blocks.ending;
}
