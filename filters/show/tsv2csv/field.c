#include "filters/show/tsv2csv/field.h"

#include <ctype.h>

#include "common/base/memory.h"
#include "common/number/parse.h"
#include "common/table/row.h"

/* The semicolon and the tab are here because spreadsheets may cut at them too. */
static const bool asks_for_quotes[256] = {
	[','] = true, ['"'] = true, ['\r'] = true, ['\n'] = true, [';'] = true, ['\t'] = true};

static bool needs_quotes(struct text text)
{
	bool needs = text.size > 0 && (text.data[0] == ' ' || text_end(text)[-1] == ' ');

	for (size_t i = 0; i < text.size; i++)
		needs |= asks_for_quotes[(unsigned char)text.data[i]];
	return needs;
}

static bool is_formula(struct text text)
{
	/* The last four are the full-width forms, which East Asian versions of Excel accept. */
	static const char *const starts[] = {"=",  "+",      "-",      "@",      "\t",    "\r",
	                                     "\n", "\uff1d", "\uff0b", "\uff0d", "\uff20"};
	struct number number;

	while (text.size > 0 && text.data[0] == ' ')
		text = text_after(text, 1);
	if (text.size == 0 || isalnum((unsigned char)text.data[0]))
		return false;
	for (size_t i = 0; i < COUNT_OF(starts); i++)
		if (text_starts(text, starts[i]))
			return text.data[0] == '\t' || !parse_number(text, '.', &number) ||
			       number.kind == NUMBER_MISSING;
	return false;
}

static void add_quoted(struct buffer *out, struct text text)
{
	buffer_add_byte(out, '"');
	while (text_find_byte(text, '"')) {
		buffer_add(out, text_cut(&text, '"'));
		buffer_add_string(out, "\"\"");
	}
	buffer_add(out, text);
	buffer_add_byte(out, '"');
}

void field_write(struct field_writer *writer, struct text cell, struct buffer *out)
{
	struct text text = cell_unescape(cell, &writer->unescaped);

	if (!writer->raw && is_formula(text)) {
		buffer_set(&writer->guarded, text_of("'"));
		buffer_add(&writer->guarded, text);
		text = buffer_text(&writer->guarded);
	}
	if (needs_quotes(text)) {
		add_quoted(out, text);
		return;
	}
	copy_padded(buffer_reserve(out, text.size), text);
	out->size += text.size;
}

void field_writer_free(struct field_writer *writer)
{
	buffer_free(&writer->unescaped);
	buffer_free(&writer->guarded);
}
