#include "filters/records/json2tsv/reader.h"

static struct extract_options extracting;
static const char *records;
static struct strings with;
static bool is_optional;
static struct wide_table table;

static const struct option_spec options[] = {
	{0, "records", "PATH",
         "the records are at this dotted path, such as runs.testcases or hosts.*",
         .string = &records},
	{0, "with", "[NAME=]PATH,...", "add a value from outside the records; repeatable",
         .list = &with},
	{0, "optional", NULL, "pass over documents that have nothing at that path",
         .flag = &is_optional},
	{0}};

static void hold_record(void *context, struct flat_record *record)
{
	struct extraction *job = context;

	wide_start_row(&table, buffer_text(&job->labels));
	flat_hold(record, job, &table);
}

static void hold_outer(void *job, size_t index, const struct flat_record *value)
{
	(void)job;
	wide_start_row(&table, text_of(""));
	for (size_t i = 0; i < value->count; i++)
		wide_add(&table, flat_field_name(value, i), flat_field_value(value, i));
	wide_end_shared(&table, index);
}

/* What users want of data.js, unless they say otherwise. */
static void read_benchmarks(struct input *input, const struct record_sink *sink)
{
	const char *values = "commit=entries.*.commit.id,date=entries.*.date,tool=entries.*.tool";
	struct selection selection =
		selection_make("entries.suite=*.benches", &(struct strings){&values, 1});

	for (size_t i = 0; i < selection.outer_count;
	     i++) /* earlier inputs' rows have none of these */
		hold_outer(NULL, i, &(struct flat_record){0});
	records_read(input, &selection, sink);
	selection_free(&selection);
}

static void read_records(struct extraction *job, void *selection)
{
	struct record_sink sink = {hold_record, hold_outer, job};

	if (records_take_script(&job->input) && !records)
		read_benchmarks(&job->input, &sink);
	else
		records_read(&job->input, selection, &sink);
}

static void write_records(struct output *output, void *selection)
{
	wide_write(&table, output);
	selection_free(selection);
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... [FILE]...",
		.summary = "Turn JSON records into a table, a row for each and a column for each "
			   "key.\n"
			   "It reads JSON, JSON Lines, and the data.js of github-action-benchmark.",
		.example = "json2tsv --records results -m '^(command|mean)$' json/hyperfine.json"};

	options_add(&command, options);
	extract_add_options(&command, &extracting);
	struct strings files = options_parse(&command, argc, argv);

	static struct selection selection;
	selection = selection_make(records, &with);
	selection.is_optional = is_optional;
	struct extractor extractor = {
		.columns = (const char *[]){NULL},
		.read = read_records,
		.settings = &selection,
		.write_held = write_records,
		.held_count = &table.row_count,
		.usual_names = (const char *[]){"*.json", "*.jsonl", "*.ndjson", "data.js", NULL}};
	return extract_run(&extractor, &extracting, files);
}
