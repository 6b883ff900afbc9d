#include "filters/records/yaml2tsv/records.h"

static struct extract_options extracting;
static struct wide_table table;

static void read_records(struct extraction *job, void *settings)
{
	struct records records;
	bool any = false;

	(void)settings;
	records_open(&records, &job->input);
	for (; records_next(&records); any = true) {
		wide_start_row(&table, buffer_text(&job->labels));
		flat_hold(&records.record, job, &table);
	}
	job->input.line = 0;
	if (records.events.bytes == 0)
		input_fail(&job->input, "the input is empty");
	if (!any && !job->input.failure)
		input_warn(&job->input, "there are no records");
	records_close(&records);
}

static void write_records(struct output *output, void *settings)
{
	(void)settings;
	wide_write(&table, output);
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... [FILE]...",
		.summary =
			"Turn YAML records into a table, a row for each and a column for each key.",
		.example = "yaml2tsv -m '^run_date$|^time_' < logpyle/history.yaml"};

	extract_add_options(&command, &extracting);
	struct strings files = options_parse(&command, argc, argv);

	struct extractor extractor = {.columns = (const char *[]){NULL},
	                              .read = read_records,
	                              .write_held = write_records,
	                              .usual_names = (const char *[]){"*.yaml", "*.yml", NULL},
	                              .held_count = &table.row_count};
	return extract_run(&extractor, &extracting, files);
}
