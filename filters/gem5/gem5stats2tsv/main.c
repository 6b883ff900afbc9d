#include "common/base/memory.h"
#include "common/base/report.h"
#include "filters/gem5/gem5stats2tsv/dumps.h"
#include "filters/gem5/gem5stats2tsv/split.h"
#include "filters/gem5/run.h"

static struct dump_settings settings = {.first = 1, .last = UINT64_MAX};
static const char *chosen_dumps;
static struct dump_tools *tools;
static struct strings columns, stats, definition_files;

static const struct option_spec options[] = {
	{0, "stat", "NAME[=REGEX]",
         "give a row for each dump, with this column, such as ipc; repeatable", .list = &stats},
	{0, "definitions", "FILE", "more names for --stat; repeatable", .list = &definition_files},
	{0, "param", "NAME=REGEX", "add a label from the config beside each file; repeatable",
         .list = &settings.params},
	{0, "describe", NULL, "add the column description", .flag = &settings.describe},
	{0, "percent", NULL, "add the columns pdf and cdf", .flag = &settings.percent},
	{0, "sparse", NULL, "add no zeros that gem5 left out, and write each dump as it ends",
         .flag = &settings.sparse},
	{0, "dump", "WHICH", "only dump N, dumps A-B or A-, or the last", .string = &chosen_dumps},
	{0, "dumps", NULL, "list the dumps instead of their stats", .flag = &settings.list},
	{0, "split", "REGEX", "cut each named group out of the name, into a column; repeatable",
         .list = &settings.splits},
	{0}};

static void choose_dumps(struct text which)
{
	struct text last = which, first = text_cut(&last, '-');

	settings.final_only = text_is(which, "last");
	if (settings.final_only)
		return;
	if (first.size == which.size)
		last = first;
	if (!text_to_unsigned(first, &settings.first) ||
	    (last.size > 0 && !text_to_unsigned(last, &settings.last)) || settings.first == 0 ||
	    settings.first > settings.last)
		die_usage("--dump needs N, A-B, A- or last, counting from 1, not %s",
		          quote(which).string);
}

static void add_columns(bool wanted, const char *const *names)
{
	while (wanted && *names)
		strings_add(&columns, *names++);
}

static void choose_columns(void)
{
	if (settings.list && (settings.describe || settings.percent || settings.splits.count > 0))
		die_usage(
			"--dumps lists no stats, so it takes no --describe, --percent or --split");
	if (stats.count > 0 &&
	    (settings.list || settings.describe || settings.percent || settings.splits.count > 0))
		die_usage("--stat gives a row for each dump, so it takes no --dumps, --describe, "
		          "--percent or --split");
	if (stats.count == 0 && definition_files.count > 0)
		die_usage("--definitions is for the names of --stat; give some");
	struct strings stat_names = {0};

	definitions_choose(&settings.definitions, &stats, &definition_files, &stat_names);
	tools = dump_tools_new(&settings);
	params_columns(&tools->params, &columns);
	add_columns(true, (const char *[]){"dump", "tick", NULL});
	if (tools->selection.splitter)
		splitter_columns(tools->selection.splitter, &columns);
	for (size_t i = 0; i < stat_names.count; i++)
		strings_add(&columns, stat_names.items[i]);
	free(stat_names.items);
	add_columns(settings.list, (const char *[]){"reset_tick", "stats", "message", NULL});
	add_columns(!settings.list && stats.count == 0,
	            (const char *[]){"metric", "value", "unit", NULL});
	add_columns(settings.describe, (const char *[]){"description", NULL});
	add_columns(settings.percent, (const char *[]){"pdf", "cdf", NULL});
	strings_add(&columns, NULL);
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... [FILE]...",
		.summary =
			"Turn gem5's stats.txt into a table, one row for each stat of each dump.",
		.example = "gem5stats2tsv -m '\\.ipc$' gem5/stats.txt"};

	options_add(&command, options);
	extract_add_options(&command, &settings.extract);
	struct strings files = options_parse(&command, argc, argv);
	if (chosen_dumps)
		choose_dumps(text_of(chosen_dumps));
	choose_columns();

	struct extractor extractor = {.columns = columns.items,
	                              .read = dumps_extract,
	                              .settings = &settings,
	                              .free_local = dump_tools_free,
	                              .parallel = true,
	                              .usual_names = (const char *[]){"stats.txt", NULL},
	                              .beside =
	                                      settings.params.count > 0 ? run_config_names : NULL};
	return extract_run(&extractor, &settings.extract, files);
}
