#include "common/extract/wide.h"
#include "filters/yaml2tsv/records.h"

static struct extract_options extracting;
static struct wide_table table;

static void hold_record(struct extraction *job, const struct records *records)
{
	wide_start_row(&table, buffer_text(&job->labels));
	for (size_t i = 0; i < records->field_count; i++) {
		struct text name = dictionary_key(&records->names, records->fields[i].name);

		if (extract_matches(job, name))
			wide_add(&table, name, records->fields[i].value);
	}
	wide_end_row(&table);
}

static void read_records(struct extraction *job, void *settings)
{
	struct records records;
	bool any = false;

	(void)settings;
	records_open(&records, &job->input);
	for (; records_next(&records); any = true)
		hold_record(job, &records);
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
	                              .write_held = write_records};
	return extract_run(&extractor, &extracting, files);
}
