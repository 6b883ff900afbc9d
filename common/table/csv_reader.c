#include "common/table/csv_reader.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/row.h"

#ifdef HAVE_CSV

#include <csv.h>

/* libcsv grows its cell buffer by a fixed step, 128 bytes unless told. */
enum { GROWTH_STEP = 64 * 1024 };

struct csv_reader {
	struct csv_parser parser;
	struct buffer cells;
	bool complete;
};

static void on_cell(void *data, size_t size, void *context)
{
	row_text(&((struct csv_reader *)context)->cells, (struct text){data, size});
}

static void on_record(int terminator, void *context)
{
	struct csv_reader *reader = context;

	(void)terminator;
	reader->complete = true;
	reader->cells.size -= reader->cells.size > 0; /* the last cell's tab */
}

static int is_newline(unsigned char byte)
{
	return byte == '\n';
}

static bool feed(struct csv_reader *reader, struct text text)
{
	if (csv_parse(&reader->parser, text.data, text.size, on_cell, on_record, reader) ==
	    text.size)
		return true;
	if (csv_error(&reader->parser) != CSV_EPARSE)
		die("out of memory");
	return false;
}

struct csv_reader *csv_reader_new(char separator)
{
	struct csv_reader *reader = allocate(1, sizeof *reader);

	csv_init(&reader->parser, CSV_STRICT | CSV_REPALL_NL);
	csv_set_delim(&reader->parser, (unsigned char)separator);
	csv_set_term_func(&reader->parser, is_newline);
	csv_set_blk_size(&reader->parser, GROWTH_STEP);
	return reader;
}

void csv_reader_free(struct csv_reader *reader)
{
	if (!reader)
		return;
	csv_free(&reader->parser);
	buffer_free(&reader->cells);
	free(reader);
}

bool csv_reader_next(struct csv_reader *reader, struct input *input, struct text *record)
{
	size_t first_line = input->line + 1, size = 0;
	struct text line;

	reader->cells.size = 0;
	reader->complete = false;
	while (!reader->complete && input_line(input, &line)) {
		size += line.size + 1;
		if (size > INPUT_LINE_LIMIT + 1)
			return input_fail(
				input,
				"the CSV record from line %zu is longer than the limit of 16 MiB",
				first_line);
		if (!feed(reader, line) || !feed(reader, text_of("\n")))
			return input_fail(input, "a quote is out of place in the CSV line %s",
			                  quote(line).string);
	}
	if (!reader->complete && size > 0)
		return input_fail_cut(input, "the quote that opens on line %zu is never closed",
		                      first_line);
	buffer_reserve(&reader->cells, 1);
	*record = buffer_text(&reader->cells);
	return reader->complete;
}

#else

struct csv_reader *csv_reader_new(char separator)
{
	(void)separator;
	return allocate(1, 1);
}

void csv_reader_free(struct csv_reader *reader)
{
	free(reader);
}

bool csv_reader_next(struct csv_reader *reader, struct input *input, struct text *record)
{
	(void)reader;
	return input_line(input, record) &&
	       input_fail(input, "this is CSV, and this build has no libcsv to read it with; save "
	                         "it with tabs and no quotes, or build again with libcsv");
}

#endif
