#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/staging.h"
#include "common/table/names.h"
#include "filters/show/tsv2yaml/history.h"
#include "filters/show/tsv2yaml/records.h"

static struct table_options reading;
static struct output output;
static struct records records = {.emitter.output = &output};
static struct strings key_lists, text_lists, keys, texts;
static const char *history;
static bool documents;

static const struct option_spec options[] = {
	{0, "documents", NULL, "write a document for each row, each followed by ---",
         .flag = &documents},
	{0, "append", "FILE", "add such documents to FILE, whole or not at all",
         .string = &history},
	{'k', "key", "COL,...", "write mappings nested by these columns", .list = &key_lists},
	{0, "omit-empty", NULL, "leave out empty cells instead of writing null",
         .flag = &records.omit_empty},
	{0, "string", "COL,...", "write these columns as text, numbers too", .list = &text_lists},
	{0}};

static bool *mark_columns(const struct strings *names)
{
	bool *marks = allocate(records.table.width, sizeof *marks);

	for (size_t i = 0; i < names->count; i++)
		marks[table_column(&records.table, names->items[i])] = true;
	return marks;
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... [FILE]...",
		.summary = "Write a table as YAML that loads back the same under YAML 1.1 and 1.2.",
		.example = "gem5stats2tsv --dumps < gem5/stats.txt | tsv2yaml --key dump "
			   "--omit-empty"};

	options_add(&command, options);
	table_add_options(&command, &reading);
	struct strings files = options_parse(&command, argc, argv);
	keys = names_split("--key", &key_lists);
	texts = names_split("--string", &text_lists);
	documents |= history != NULL;
	if (documents && keys.count > 0)
		die_usage("--documents and --key are two layouts; give one");

	reading.output = &output;
	table_want_all(&reading, &keys);
	table_want_all(&reading, &texts);
	table_open(&records.table, &reading, files);
	records.is_key = mark_columns(&keys);
	records.is_text = mark_columns(&texts);
	size_t *key_columns = table_columns(&records.table, &keys);
	output = history ? history_extend(history) : output_standard();
	if (keys.count > 0)
		records_write_nested(&records, key_columns, keys.count);
	else if (documents)
		records_write_documents(&records);
	else
		records_write_list(&records);
	free(key_columns);
	table_close(&records.table);
	output_close(&output);
	staging_commit();
	return EXIT_SUCCESS;
}
