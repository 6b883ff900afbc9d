#include "common/table/csv_reader.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/csv_scanner.h"
#include "common/table/row.h"

struct csv_reader {
	struct csv_scanner scanner;
	bool may_overrun;
	struct text lines;    /* what is left of the input's block */
	struct buffer record; /* the lines of one, joined */
	struct buffer cells;
};

#ifdef HAVE_CSV

#include <csv.h>

struct parsed {
	struct buffer *cells;
	size_t records;
};

static void on_cell(void *data, size_t size, void *parsed)
{
	row_text(((struct parsed *)parsed)->cells, (struct text){data, size});
}

static void on_record(int terminator, void *parsed)
{
	(void)terminator;
	((struct parsed *)parsed)->records++;
}

static int is_newline(unsigned char byte)
{
	return byte == '\n';
}

/* Replaces `cells`. CSV_OTHER is for a stray quote, if it is strict about those. */
static enum csv_verdict parse_other(char separator, struct text record, bool is_strict,
                                    struct buffer *cells)
{
	struct parsed parsed = {cells};
	struct csv_parser parser;

	cells->size = 0;
	csv_init(&parser, is_strict ? CSV_STRICT | CSV_REPALL_NL : CSV_REPALL_NL);
	csv_set_delim(&parser, (unsigned char)separator);
	csv_set_term_func(&parser, is_newline);
	csv_set_blk_size(&parser, record.size + 2); /* its cell buffer grows by a fixed step */
	bool is_sound = csv_parse(&parser, record.data, record.size, on_cell, on_record, &parsed) ==
	                        record.size &&
	                csv_parse(&parser, "\n", 1, on_cell, on_record, &parsed) == 1;
	if (!is_sound && csv_error(&parser) != CSV_EPARSE)
		die("out of memory");
	size_t records = parsed.records;
	csv_fini(&parser, on_cell, on_record, &parsed);
	csv_free(&parser);
	cells->size -= cells->size > 0; /* the last cell's tab */
	cells->size -= records == 0 && is_sound ? strlen("\\n") : 0;
	return !is_sound ? CSV_OTHER : records == 0 ? CSV_OPEN : CSV_ORDINARY;
}

static const char other_fault[] = "a quote is out of place in the CSV line";

#else

/* The best that can be done is to cut at every separator. */
static enum csv_verdict parse_other(char separator, struct text record, bool is_strict,
                                    struct buffer *cells)
{
	bool more = true;

	for (cells->size = 0; more;) {
		more = text_find_byte(record, separator) != NULL;
		row_text(cells, text_trim(text_cut(&record, separator)));
	}
	cells->size--;
	return is_strict ? CSV_OTHER : CSV_ORDINARY;
}

static const char other_fault[] = "this build has no libcsv, so it cannot read the stray quote, "
				  "tab or carriage return in the CSV line";

#endif

static enum csv_verdict convert(const struct csv_scanner *scanner, struct text record)
{
	struct buffer *cells = scanner->space;
	struct text scanned;
	enum csv_verdict verdict = csv_scan_record(scanner, record, &scanned);

	if (verdict == CSV_OTHER)
		return parse_other(scanner->separator, record, true, cells);
	memmove(cells->data, scanned.data, scanned.size);
	cells->size = scanned.size;
	return verdict;
}

bool csv_convert_line(char separator, struct text line, struct buffer *cells)
{
	enum csv_verdict verdict = convert(&(struct csv_scanner){separator, .space = cells}, line);

	if (verdict == CSV_OTHER)
		parse_other(separator, line, false, cells);
	return verdict != CSV_OPEN;
}

struct csv_reader *csv_reader_new(char separator, bool may_overrun)
{
	struct csv_reader *reader = allocate(1, sizeof *reader);

	reader->scanner = (struct csv_scanner){separator, .space = &reader->cells};
	reader->may_overrun = may_overrun;
	return reader;
}

void csv_reader_free(struct csv_reader *reader)
{
	if (!reader)
		return;
	buffer_free(&reader->record);
	buffer_free(&reader->cells);
	free(reader);
}

char csv_reader_separator(const struct csv_reader *reader)
{
	return reader->scanner.separator;
}

static bool take_line(struct csv_reader *reader, struct input *input, struct text *line)
{
	if (reader->lines.size > 0) {
		*line = text_cut(&reader->lines, '\n');
		line->size -= text_ends(*line, "\r");
		input->line++;
		return true;
	}
	if (input_line(input, line))
		return true;
	if (input->failure || input->source.stop < 0 || !reader->may_overrun)
		return false;
	input_select(input, input->source.stop, -1);
	return input_line(input, line);
}

bool csv_closes_quote(struct text line)
{
	bool is_odd = false;

	for (size_t i = 0; i < line.size; i++)
		is_odd ^= line.data[i] == '"';
	return is_odd;
}

/* Adds lines to a record that stops inside quotes, up to the one that closes them. */
static bool join_lines(struct csv_reader *reader, struct input *input, size_t first_line)
{
	for (struct text line; take_line(reader, input, &line);) {
		buffer_add_byte(&reader->record, '\n');
		buffer_add(&reader->record, line);
		if (reader->record.size > INPUT_LINE_LIMIT)
			return input_fail(
				input,
				"the CSV record from line %zu is longer than the limit of 16 MiB",
				first_line);
		if (csv_closes_quote(line))
			return true;
	}
	return input_fail_cut(input, "the quote that opens on line %zu is never closed",
	                      first_line);
}

bool csv_reader_next(struct csv_reader *reader, struct input *input, struct text *record)
{
	struct text line;

	if (!take_line(reader, input, &line))
		return false;
	enum csv_verdict verdict = convert(&reader->scanner, line);
	if (verdict == CSV_OPEN) {
		buffer_set(&reader->record, line);
		if (!join_lines(reader, input, input->line))
			return false;
		line = buffer_text(&reader->record);
		verdict = convert(&reader->scanner, line);
	}
	*record = buffer_text(&reader->cells);
	return verdict == CSV_ORDINARY ||
	       input_fail(input, "%s %s", other_fault, quote(line).string);
}

bool csv_reader_block(struct csv_reader *reader, struct input *input, struct text *rows)
{
	if (input->failure || (reader->lines.size == 0 && !input_block(input, &reader->lines))) {
		reader->lines.size = 0;
		return false;
	}
	*rows = csv_scan_lines(&reader->scanner, &reader->lines);
	if (rows->size > 0)
		return true;
	if (!csv_reader_next(reader, input, rows))
		return false;
	buffer_add_byte(&reader->cells, '\n');
	*rows = buffer_text(&reader->cells);
	input->line--;
	return true;
}
