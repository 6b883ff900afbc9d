#include "filters/records/yaml2tsv/events.h"

#include "common/base/report.h"
#include "common/format/json/surrogate.h"

/* Copies a string's content and its closing quote. False if the line ends first. */
static bool copy_string(struct text *rest, struct buffer *out)
{
	while (rest->size > 0) {
		uint32_t character = surrogate_pair(*rest);
		struct text step = {rest->data, rest->data[0] == '\\' && rest->size > 1 ? 2 : 1};

		if (character)
			buffer_printf(out, "\\U%08X", character);
		else
			buffer_add(out, step);
		*rest = text_after(*rest, character ? 2 * ESCAPE_SIZE : step.size);
		if (text_is(step, "\""))
			return true;
	}
	return false;
}

static enum json_guess guess_after(enum json_guess guess, char byte)
{
	if (is_blank(byte))
		return guess;
	const char *allowed = guess == JSON_UNDECIDED
	                              ? "{["
	                              : "{}[],:\"0123456789+-.eE true false null NaN Infinity";
	return strchr(allowed, byte) ? JSON_SO_FAR : JSON_RULED_OUT;
}

/*
 * JSON is YAML but for its surrogate pairs, which libyaml refuses. This adds the input's next line
 * to `out`, and respells them for as long as the input may be JSON.
 */
static void add_line(enum json_guess *guess, struct text line, struct buffer *out)
{
	while (*guess != JSON_RULED_OUT && line.size > 0) {
		char byte = line.data[0];

		*guess = guess_after(*guess, byte);
		buffer_add_byte(out, byte);
		line = text_after(line, 1);
		if (*guess == JSON_SO_FAR && byte == '"' && !copy_string(&line, out))
			*guess = JSON_RULED_OUT;
	}
	buffer_add(out, line);
}

/* libyaml refuses these too, but cannot say on which line. */
static bool check_line(struct input *input, struct text line)
{
	unsigned char seen = 0;

	for (size_t i = 0; i < line.size; i++) {
		unsigned char byte = (unsigned char)line.data[i];

		if ((byte < ' ' && byte != '\t' && byte != '\r') || byte == 0x7f)
			return input_fail(input, "not YAML: %s has a control character",
			                  quote(line).string);
		seen |= byte;
	}
	return seen < 0x80 || text_is_utf8(line) ||
	       input_fail(input,
	                  "%s is not UTF-8, which YAML needs; convert it, for example with: iconv "
	                  "-f LATIN1 -t UTF-8",
	                  quote(line).string);
}

static bool read_line(struct events *events)
{
	struct input *input = events->input;
	struct text line;

	if (!input_line(input, &line) || !check_line(input, line))
		return false;
	text_take(&line, "\xef\xbb\xbf"); /* where files were joined with cat */
	events->line.size = 0;
	add_line(&events->json, line, &events->line);
	/* In JSON, a cut leaves a bracket open. */
	if (input->unterminated && !text_is(line, "---") && events->json != JSON_SO_FAR)
		input_warn(input, "the last line has no newline, so it may be cut");
	buffer_add_byte(&events->line, '\n');
	events->handed = 0;
	return true;
}

static int supply(void *context, unsigned char *to, size_t room, size_t *size)
{
	struct events *events = context;

	*size = 0;
	if (events->handed == events->line.size && !read_line(events)) {
		events->drained = true;
		return !events->input->failure;
	}
	*size = events->line.size - events->handed < room ? events->line.size - events->handed
	                                                  : room;
	memcpy(to, events->line.data + events->handed, *size);
	events->handed += *size;
	events->bytes += *size;
	return 1;
}

void events_open(struct events *events, struct input *input)
{
	*events = (struct events){input};
	if (!yaml_parser_initialize(&events->parser))
		die("out of memory");
	yaml_parser_set_input(&events->parser, supply, events);
	yaml_parser_set_encoding(&events->parser, YAML_UTF8_ENCODING);
}

void events_close(struct events *events)
{
	yaml_event_delete(&events->current);
	yaml_parser_delete(&events->parser);
	buffer_free(&events->line);
}

static bool fail(struct events *events)
{
	const yaml_parser_t *parser = &events->parser;

	if (parser->error == YAML_MEMORY_ERROR)
		die("out of memory");
	if (parser->error == YAML_READER_ERROR)
		return input_fail(events->input, "not YAML: %s", parser->problem);

	/* The start of what the parser was reading is nearer the fault than where it stopped. */
	bool at_end = events->drained && parser->problem_mark.line >= events->input->line;
	bool in_context = parser->context && (at_end || parser->error == YAML_SCANNER_ERROR);
	struct input *input = events_at(
		events, (in_context ? parser->context_mark : parser->problem_mark).line + 1);
	if (at_end &&
	    (input->unterminated || !text_starts(text_of(parser->problem), "could not find")))
		return input_fail_cut(input, "the input ends in the middle of a record");
	return input_fail(input, "not YAML: %s%s%s%s", parser->problem, parser->context ? " " : "",
	                  parser->context ? parser->context : "",
	                  events->json == JSON_SO_FAR ? "; for JSON, use json2tsv" : "");
}

bool events_next(struct events *events)
{
	yaml_event_delete(&events->current);
	return !events->input->failure &&
	       (yaml_parser_parse(&events->parser, &events->current) || fail(events));
}
