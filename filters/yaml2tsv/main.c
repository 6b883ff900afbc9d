#include "filters/yaml2tsv/sheet.h"

static struct extract_options extracting;
static struct sheet sheet;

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
	                              .read = sheet_read,
	                              .write_held = sheet_write,
	                              .settings = &sheet};
	return extract_run(&extractor, &extracting, files);
}
