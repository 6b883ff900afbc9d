#include <ctype.h>

#include "common/base/memory.h"
#include "common/number/parse.h"
#include "common/table/row.h"
#include "common/table/table.h"

static struct table_options reading;
static struct output output;
static struct buffer unescaped, guarded;
static bool raw, bom;

static const struct option_spec options[] = {
	{0, "raw", NULL, "do not guard text that a spreadsheet would run", .flag = &raw},
	{0, "bom", NULL, "start with the mark that tells Excel this is UTF-8", .flag = &bom},
	{0}};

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

/* Appends a padded cell, in quotes if it needs them, and with nothing after it. */
static void write_field(struct text cell, struct buffer *out)
{
	struct text text = cell_unescape(cell, &unescaped);

	if (!raw && is_formula(text)) {
		buffer_set(&guarded, text_of("'"));
		buffer_add(&guarded, text);
		text = buffer_text(&guarded);
	}
	if (needs_quotes(text)) {
		add_quoted(out, text);
		return;
	}
	copy_padded(buffer_reserve(out, text.size), text);
	out->size += text.size;
}

static void write_record(const struct text *cells, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (i > 0)
			buffer_add_byte(&output.buffer, ',');
		write_field(cells[i], &output.buffer);
	}
	bool is_blank_line = count == 1 && cells[0].size == 0; /* which readers would pass over */
	buffer_add_string(&output.buffer, is_blank_line ? "\"\"\r\n" : "\r\n");
	output_advance(&output);
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... [FILE]...",
		.summary = "Write a table as CSV (RFC 4180) that is safe to open in a spreadsheet.",
		.example = "tsv2csv tables/sweep.tsv > sweep.csv"};
	struct table table;

	options_add(&command, options);
	table_add_options(&command, &reading);
	struct strings files = options_parse(&command, argc, argv);

	output = output_standard();
	reading.output = &output;
	table_open(&table, &reading, files);
	if (bom)
		buffer_add_string(&output.buffer, "\xef\xbb\xbf");
	struct text *names = allocate(table.width, sizeof *names);
	for (size_t i = 0; i < table.width; i++)
		names[i] = table_name(&table, i);
	write_record(names, table.width);
	free(names);
	while (table_next(&table))
		write_record(table.cells, table.width);
	buffer_free(&unescaped);
	buffer_free(&guarded);
	table_close(&table);
	output_close(&output);
	return EXIT_SUCCESS;
}
