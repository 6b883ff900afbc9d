#include "filters/pat2tsv/layouts.h"

struct blocks {
	struct lines *lines;
	struct profile *profile;
	size_t count;

	size_t rule_indent, rule_width, rule_line; /* of the last rule of = */
	struct buffer scope;
	size_t margin; /* the indent of the scope's name, and of the metrics */

	struct buffer name; /* the start of a name that is wrapped */
	struct doubts doubts_before_name;
};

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

/* An event's name is wrapped after a colon, and any other at a space. */
static bool wraps_at_colon(struct text name)
{
	return text_ends(name, ":") && !text_ends(name, " :");
}

static void extend_name(struct buffer *name, struct text piece)
{
	if (name->size > 0 && !wraps_at_colon(buffer_text(name)))
		buffer_add_byte(name, ' ');
	buffer_add(name, piece);
}

/* A line with no values is in doubt until the rest of its name comes. */
static void hold_name(struct blocks *blocks, struct text piece)
{
	if (blocks->name.size == 0)
		blocks->doubts_before_name = blocks->lines->doubts;
	extend_name(&blocks->name, piece);
	lines_doubt(blocks->lines);
}

static bool read_metric(struct blocks *blocks)
{
	struct lines *lines = blocks->lines;
	struct text rest = lines->text, name = take_name(&rest);
	bool continues = lines->indent > blocks->margin;
	struct values values;

	if (lines->indent < blocks->margin || (continues && blocks->name.size == 0))
		return false;
	if (!continues && !wraps_at_colon(buffer_text(&blocks->name)))
		blocks->name.size = 0;
	if (rest.size == 0) {
		hold_name(blocks, name);
		return true;
	}
	if (!values_read(rest, &values))
		return false;
	if (blocks->name.size > 0) {
		lines->doubts = blocks->doubts_before_name;
		extend_name(&blocks->name, name);
		name = buffer_text(&blocks->name);
	}
	if (values.items[0].unit.size == 0 && text_ends(name, ")"))
		values.items[0].unit = unit_in_name(name);
	profile_add_values(blocks->profile, name, &values);
	blocks->name.size = 0;
	return true;
}

/* Reads up to the rule of = that closes a block. */
static enum ending read_metrics(struct blocks *blocks)
{
	struct lines *lines = blocks->lines;

	blocks->name.size = 0;
	for (bool first = true; lines_next(lines); first = false) {
		if (lines->landmark != LANDMARK_NONE) {
			lines_unread(lines);
			return ENDING_INTERRUPTED;
		}
		if (is_rule(lines->text, '='))
			return lines->input->unterminated && lines->text.size < blocks->rule_width
			               ? ENDING_CUT
			               : ENDING_WHOLE;
		if (lines->input->unterminated)
			break;
		if (first && blocks->margin <= blocks->rule_indent) /* a paste moved the name */
			blocks->margin = lines->indent;
		if (!read_metric(blocks)) {
			lines_doubt(lines);
			blocks->name.size = 0;
		}
	}
	return ENDING_CUT;
}

static void note_rule(struct blocks *blocks)
{
	blocks->rule_indent = blocks->lines->indent;
	blocks->rule_width = blocks->lines->text.size;
	blocks->rule_line = blocks->lines->input->line;
	blocks->scope.size = 0;
}

/* Takes the current line as the scope's name, or more of it. False if that displaces another. */
static bool note_scope(struct blocks *blocks)
{
	const struct lines *lines = blocks->lines;
	bool is_first = blocks->scope.size == 0;
	bool continues =
		!is_first && blocks->margin > blocks->rule_indent && lines->indent > blocks->margin;

	if (!continues) {
		blocks->scope.size = 0;
		blocks->margin = lines->indent;
	}
	extend_name(&blocks->scope, lines->text);
	return is_first || continues;
}

/*
 * A rule of = both closes a block and opens the next. Only a rule of - as wide, after a name, shows
 * that there is a next: then this is true. Otherwise it sets `*ending`.
 */
static bool find_block(struct blocks *blocks, enum ending *ending)
{
	struct lines *lines = blocks->lines;
	struct doubts before = lines->doubts, strays = before;
	bool expected = blocks->count == 0;

	note_rule(blocks);
	for (size_t passed = 0; passed < MOST_STRAY_LINES; passed++) {
		if (!lines_next(lines)) {
			*ending = expected ? ENDING_CUT : ENDING_WHOLE;
			lines->doubts = before;
			return false;
		}
		if (lines->landmark != LANDMARK_NONE) {
			lines_unread(lines);
			break;
		}
		if (is_rule(lines->text, '=')) {
			note_rule(blocks);
		} else if (!is_rule(lines->text, '-')) {
			expected =
				blocks->count == 0 || (lines->indent > blocks->rule_indent &&
			                               lines->input->line == blocks->rule_line + 1);
			if (!note_scope(blocks))
				strays = lines->doubts;
			lines_doubt(lines);
		} else if (blocks->scope.size > 0 &&
		           (lines->text.size == blocks->rule_width || expected)) {
			lines->doubts = strays;
			return true;
		}
	}
	*ending = blocks->count == 0 ? ENDING_INTERRUPTED : ENDING_WHOLE;
	lines->doubts = before;
	return false;
}

enum ending blocks_read(struct lines *lines, struct profile *profile)
{
	struct blocks blocks = {lines, profile};
	enum ending ending = ENDING_WHOLE;

	while (ending == ENDING_WHOLE && find_block(&blocks, &ending)) {
		profile_enter_scope(profile, buffer_text(&blocks.scope), blocks.count++ == 0);
		ending = read_metrics(&blocks);
	}
	buffer_free(&blocks.scope);
	buffer_free(&blocks.name);
	return ending;
}
