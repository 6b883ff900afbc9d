#include "filters/counters/likwid2tsv/rows.h"

#include "filters/counters/likwid2tsv/reader.h"

static const char *const kind_names[] = {[KIND_INFO] = "info",
                                         [KIND_EVENT] = "event",
                                         [KIND_METRIC] = "metric",
                                         [KIND_SUMMARY] = "summary"};

struct conversion {
	struct extraction *job;
	const struct row_settings *settings;
	uint64_t run;
	struct buffer keys;   /* the cells before the place, less the last tab */
	struct buffer middle; /* the kind and the metric, likewise */
	struct buffer unit;
};

static void set_keys(struct conversion *conversion, const struct reader *reader)
{
	struct buffer *keys = &conversion->keys;

	buffer_set(keys, buffer_text(&conversion->job->labels));
	row_unsigned(keys, conversion->run);
	if (conversion->settings->with_rank)
		row_cell(keys, reader->lines.streams.rank);
	row_text(keys, buffer_text(&reader->block.region));
	row_text(keys, buffer_text(&reader->block.group));
	cell_escape(keys, reader->sheet.time);
}

static void write_series(struct conversion *conversion, const struct sheet *sheet, size_t number)
{
	struct buffer *rows = &conversion->job->rows;
	const struct series *series = &sheet->series[number];
	const struct text *values = &sheet->values[number * sheet->place_count];

	conversion->middle.size = conversion->unit.size = 0;
	row_string(&conversion->middle, kind_names[sheet->kind]);
	cell_escape(&conversion->middle, series->name);
	cell_escape(&conversion->unit, series->unit);
	for (size_t i = 0; i < sheet->place_count; i++) {
		row_padded_cell(rows, buffer_text(&conversion->keys));
		row_padded_cell(rows, dictionary_key(sheet->places, i));
		row_padded_cell(rows, buffer_text(&conversion->middle));
		row_padded_cell(rows, values[i]);
		row_padded_cell(rows, buffer_text(&conversion->unit));
		row_end(rows);
	}
	extract_commit(conversion->job);
}

static void write_sheet(struct conversion *conversion, const struct reader *reader)
{
	const struct sheet *sheet = &reader->sheet;

	if (reader->begins_run)
		conversion->run = extract_next_number(conversion->job);
	if (sheet->kind == KIND_SUMMARY && !conversion->settings->with_summaries)
		return;
	set_keys(conversion, reader);
	for (size_t i = 0; i < sheet->series_count; i++)
		if (extract_matches(conversion->job, sheet->series[i].name))
			write_series(conversion, sheet, i);
}

void rows_extract(struct extraction *job, void *argument)
{
	struct conversion conversion = {job, argument};
	struct reader reader = {{{&job->input}}, conversion.settings->extract.allow_truncated};

	while (reader_next(&reader))
		write_sheet(&conversion, &reader);
	reader_free(&reader);
	buffer_free(&conversion.keys);
	buffer_free(&conversion.middle);
	buffer_free(&conversion.unit);
}
