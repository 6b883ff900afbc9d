#include "common/base/report.h"
#include "common/extract/ranks.h"
#include "filters/counters/perfstat2tsv/rows.h"

static struct row_settings settings;
static bool decimal_comma, decimal_point;

static const struct option_spec options[] = {
	{0, "decimal-comma", NULL, "perf ran in a locale where 8.277 is 8277",
         .flag = &decimal_comma},
	{0, "decimal-point", NULL, "perf ran in a locale where 8,277 is 8277",
         .flag = &decimal_point},
	{0, "command", NULL, "add a column with the command that was measured",
         .flag = &settings.with_command},
	{0, "repeats", NULL, "add a column with the N of perf stat -r N, for tsvdiff",
         .flag = &settings.with_repeats},
	{0, "derived", NULL, "add the figures after perf's #, such as insn per cycle",
         .flag = &settings.with_derived},
	{0}};

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... [FILE]...",
		.summary =
			"Turn the output of perf stat (plain, -x or -j) into a table, one row for "
			"each count.",
		.example = "perfstat2tsv -m '^power/|^elapsed$' perf/stat.txt"};

	options_add(&command, options);
	ranks_add_option(&command, &settings.with_rank);
	extract_add_options(&command, &settings.extract);
	struct strings files = options_parse(&command, argc, argv);
	if (decimal_comma && decimal_point)
		die_usage("give --decimal-comma or --decimal-point, not both");
	if (decimal_comma || decimal_point)
		settings.decimal_mark = decimal_comma ? ',' : '.';

	/* Not parallel: an input's first row needs the number of runs in all those before it. */
	struct extractor extractor = {
		.columns = rows_columns(&settings), .read = rows_extract, .settings = &settings};
	return extract_run(&extractor, &settings.extract, files);
}
