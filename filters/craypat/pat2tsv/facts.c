#include "filters/craypat/pat2tsv/facts.h"

static void add_text(struct transcript *transcript, struct text key, struct text text)
{
	transcript_add(transcript, key, (struct value){text, text_of(""), .verbatim = true});
}

static struct text second_word(struct text text)
{
	text_word(&text);
	return text_word(&text);
}

/* "secs" and "MiBytes per PE" are units; "PE has CPB capability" is prose. */
static bool is_unit(struct text text)
{
	return second_word(text).size == 0 || text_is(second_word(text), "per");
}

static bool read_quantities(struct text text, struct values *values)
{
	if (!values_read(text, values))
		return false;

	/* "24  PEs on each of  4  Nodes". More such lines may follow, so 4 need not be all. */
	if (text_is(second_word(values->items[0].unit), "on")) {
		values->items[0].unit.size = 0;
		values->count = 1;
	}
	for (size_t i = 0; i < values->count; i++)
		if (!is_unit(values->items[i].unit))
			return false;
	return true;
}

static bool split_fact(struct text line, struct text *key, struct text *rest)
{
	*rest = line;
	*key = text_cut(rest, ':');
	if (key->size == 0 || key->size == line.size || text_find_byte(*key, '=') ||
	    (rest->size > 0 && !is_blank(rest->data[0])))
		return false;
	*rest = text_trim(*rest);
	return true;
}

bool facts_begin_with(struct text line)
{
	return text_starts(line, "Number of ") || text_starts(line, "Experiment:");
}

void facts_add(struct transcript *transcript, struct text line)
{
	struct text key, rest;
	struct values values;

	if (!transcript_is_keeping(transcript) || !split_fact(line, &key, &rest))
		return;
	if (text_ends(key, " Family")) /* AMD Rome CPU  Family: 23  Model: 49 */
		add_text(transcript, text_of("CPU"), line);
	else if (read_quantities(rest, &values))
		transcript_add_values(transcript, key, &values);
	else if (rest.size > 0)
		add_text(transcript, key, rest);
}

void facts_read_header(struct lines *lines, struct transcript *transcript)
{
	struct buffer open_key = {0}; /* of the line before, if a long value has moved down */
	size_t key_indent = 0;

	while (lines_next(lines)) {
		struct text line = lines->text;

		if (lines->landmark != LANDMARK_NONE) {
			lines_unread(lines);
			break;
		}
		if (open_key.size > 0 && (lines->indent > key_indent || line.data[0] == '/'))
			add_text(transcript, buffer_text(&open_key), line);
		else
			facts_add(transcript, line);
		open_key.size = 0;
		if (text_ends(line, ":") && !text_find(line, "environment")) {
			buffer_set(&open_key, (struct text){line.data, line.size - 1});
			key_indent = lines->indent;
		}
	}
	buffer_free(&open_key);
}

bool facts_read_environment(struct lines *lines, struct transcript *transcript)
{
	while (lines_next(lines)) {
		struct text line = lines->text;

		if (lines->landmark != LANDMARK_NONE) {
			lines_unread(lines);
			return true;
		}
		if (text_starts(line, "PAT_RT_PERFCTR=") && !lines->input->unterminated) {
			struct text name = text_cut(&line, '=');

			transcript_enter_table(transcript, 0, text_of(""));
			add_text(transcript, name, line);
			return true;
		}
	}
	return false;
}
