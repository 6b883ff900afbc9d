#include "common/base/memory.h"
#include "common/table/table.h"
#include "filters/show/tsv2csv/field.h"

static struct table_options reading;
static struct output output;
static struct field_writer writer;
static bool bom;

static const struct option_spec options[] = {
	{0, "raw", NULL, "do not guard text that a spreadsheet would run", .flag = &writer.raw},
	{0, "bom", NULL, "start with the mark that tells Excel this is UTF-8", .flag = &bom},
	{0}};

static void write_record(const struct text *cells, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (i > 0)
			buffer_add_byte(&output.buffer, ',');
		field_write(&writer, cells[i], &output.buffer);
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
	field_writer_free(&writer);
	table_close(&table);
	output_close(&output);
	return EXIT_SUCCESS;
}
