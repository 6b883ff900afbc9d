#include "filters/yaml2tsv/sheet.h"

#include "common/memory.h"
#include "common/report.h"
#include "filters/yaml2tsv/records.h"

static void hold_record(struct sheet *sheet, struct extraction *job, const struct records *records)
{
	buffer_add(&sheet->rows, buffer_text(&job->labels));
	for (size_t i = 0; i < records->field_count; i++) {
		struct text name = dictionary_key(&records->names, records->fields[i].name);

		if (!extract_matches(job, name))
			continue;
		sheet->name.size = 0;
		cell_escape(&sheet->name, name);
		row_unsigned(&sheet->rows,
		             dictionary_add_next(&sheet->columns, buffer_text(&sheet->name)));
		row_text(&sheet->rows, records->fields[i].value);
	}
	buffer_add_byte(&sheet->rows, '\n');
}

void sheet_read(struct extraction *job, void *context)
{
	struct records records;
	bool any = false;

	records_open(&records, &job->input);
	for (; records_next(&records); any = true)
		hold_record(context, job, &records);
	job->input.line = 0;
	if (records.events.bytes == 0)
		input_fail(&job->input, "the input is empty");
	if (!any && !job->input.failure)
		input_warn(&job->input, "there are no records");
	records_close(&records);
}

/* Adds the keys to the labels' header line, and returns how many labels there are. */
static size_t extend_header(struct buffer *header, const struct dictionary *columns)
{
	size_t labels = 0;

	if (header->size > 0)
		header->data[header->size - 1] = '\t';
	for (struct text rest = buffer_text(header); rest.size > 0; labels++) {
		struct text label = text_cut(&rest, '\t');

		if (dictionary_find(columns, label) != DICTIONARY_ABSENT)
			die("the key %s is also a label's name; choose other labels with "
			    "--label or --path-labels, or read standard input",
			    quote(label).string);
	}
	if (labels + columns->count > 0)
		row_header(header, columns);
	return labels;
}

static void write_row(struct output *output, struct text row, size_t labels, struct text *cells,
                      size_t width)
{
	for (size_t i = 0; i < labels; i++)
		row_cell(&output->buffer, text_cut(&row, '\t'));
	memset(cells, 0, width * sizeof *cells);
	for (uint64_t column; text_to_unsigned(text_cut(&row, '\t'), &column);)
		cells[column] = text_cut(&row, '\t');
	for (size_t i = 0; i < width; i++)
		row_cell(&output->buffer, cells[i]);
	output_end_row(output);
}

void sheet_write(struct output *output, void *context)
{
	struct sheet *sheet = context;
	size_t width = sheet->columns.count,
	       labels = extend_header(&output->buffer, &sheet->columns);
	struct text *cells = allocate(width + 1, sizeof *cells);

	if (width == 0 && sheet->rows.size > 0)
		warn("no key matches --match");
	for (struct text rest = buffer_text(&sheet->rows); rest.size > 0 && width > 0;)
		write_row(output, text_cut(&rest, '\n'), labels, cells, width);
	free(cells);
	dictionary_free(&sheet->columns);
	buffer_free(&sheet->rows);
	buffer_free(&sheet->name);
}
