#include "common/extract/extract.h"
#include "filters/counters/likwid2tsv/reader.h"

static struct extract_options extracting;
static bool with_summaries, with_rank;

static const struct option_spec options[] = {
	{0, "summaries", NULL, "add likwid's STAT tables: sum, minimum, maximum and average",
         .flag = &with_summaries},
	{0}};

#define COLUMNS "region", "group", "time", "place", "kind", "metric", "value", "unit"

static const char *const columns[] = {"run", COLUMNS, NULL};
static const char *const columns_with_rank[] = {"run", "rank", COLUMNS, NULL};

static const char *const kind_names[] = {[KIND_INFO] = "info",
                                         [KIND_EVENT] = "event",
                                         [KIND_METRIC] = "metric",
                                         [KIND_SUMMARY] = "summary"};

struct conversion {
	struct extraction *job;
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
	if (with_rank)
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
	if (sheet->kind == KIND_SUMMARY && !with_summaries)
		return;
	set_keys(conversion, reader);
	for (size_t i = 0; i < sheet->series_count; i++)
		if (extract_matches(conversion->job, sheet->series[i].name))
			write_series(conversion, sheet, i);
}

static void read_log(struct extraction *job, void *settings)
{
	struct conversion conversion = {job};
	struct reader reader = {{{&job->input}}, extracting.allow_truncated};

	(void)settings;
	while (reader_next(&reader))
		write_sheet(&conversion, &reader);
	reader_free(&reader);
	buffer_free(&conversion.keys);
	buffer_free(&conversion.middle);
	buffer_free(&conversion.unit);
}

int main(int argc, char **argv)
{
	struct command command = {.usage = "[OPTION]... [FILE]...",
	                          .summary = "Turn the output of likwid-perfctr or likwid-mpirun "
	                                     "into a table, one row for each value.",
	                          .example = "likwid2tsv -m '^DP$' likwid/regions.txt"};

	options_add(&command, options);
	ranks_add_option(&command, &with_rank);
	extract_add_options(&command, &extracting);
	struct strings files = options_parse(&command, argc, argv);

	/* Not parallel: an input's first row needs the number of runs in all those before it. */
	struct extractor extractor = {.columns = with_rank ? columns_with_rank : columns,
	                              .read = read_log};
	return extract_run(&extractor, &extracting, files);
}
