#include <stdlib.h>

#include "common/base/report.h"
#include "common/table/names.h"
#include "filters/counters/tsvenergy/identify.h"
#include "filters/counters/tsvenergy/layouts.h"

static struct table_options reading;
static struct ledger ledger;
static struct strings by_lists, by;
static const char *sockets, *gpu_table;
static bool total, for_people, identifies;

static const struct option_spec options[] = {
	{0, "by", "COL,...", "a row for each value of these columns, not for each run",
         .list = &by_lists},
	{'g', "group", "COL,...", "the same as --by", .list = &by_lists},
	{0, "total", NULL, "one row for the whole input", .flag = &total},
	{0, "sockets", "CPUS:...", "each socket's CPUs, for rows whose place is a CPU",
         .string = &sockets},
	{0, "gpu-table", "FILE", "add this table of nvsmi2tsv, as part of the same job",
         .string = &gpu_table},
	{0, "report", NULL, "lay the figures out for a person, not as a table",
         .flag = &for_people},
	{0, "identify", NULL, "only print which extractor reads FILE, or 'table'",
         .flag = &identifies},
	{0}};

static int print_kind(struct strings files)
{
	struct output output = output_standard();
	struct input input;

	if (files.count > 1)
		die_usage("--identify takes one file");
	input_open(&input, files.count > 0 ? files.items[0] : "-");
	const char *kind = identify(&input);
	if (!kind)
		input_finish(&input);
	input_close(&input);
	buffer_printf(&output.buffer, "%s\n", kind);
	output_close(&output);
	return EXIT_SUCCESS;
}

/* Gives the table's name. */
static const char *read_table(const struct table_options *how, struct strings file,
                              struct visits *visits)
{
	struct table table;

	table_open(&table, how, file);
	const char *name = table.input.name;
	if (visits_is_new(visits, &table.input))
		ledger_read(&ledger, &table);
	table_close(&table);
	return name;
}

/* One at a time, since the tables of two extractors have different columns. */
static void read_tables(struct strings files)
{
	struct visits visits = {0};
	const char *name = NULL;

	table_want(&reading, "metric");
	table_want(&reading, "value");
	for (size_t i = 0; i == 0 || i < files.count; i++)
		name = read_table(&reading, (struct strings){&files.items[i], files.count > 0},
		                  &visits);
	if (gpu_table) /* it is as the extractor wrote it */
		read_table(&(struct table_options){.skip = -1}, (struct strings){&gpu_table, 1},
		           &visits);
	ledger_finish(&ledger, name);
	visits_free(&visits);
}

static int print_figures(struct strings files)
{
	struct output output = for_people ? output_standard() : table_output();

	read_tables(files);
	struct figures *figures = figures_find(&ledger);
	(for_people ? paragraphs_write : rows_write)(&ledger, figures, &output);
	output_close(&output);
	free(figures);
	ledger_free(&ledger);
	return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... [FILE]...",
		.summary = "Give the energy and power of each run, counting every meter once.\n"
			   "energy_j is that of the processors and DRAM; the GPUs' is apart, in "
			   "gpu_j.",
		.example = "tsvenergy --by node omnitrace/job.tsv"};

	options_add(&command, options);
	table_add_options(&command, &reading);
	struct strings files = options_parse(&command, argc, argv);
	by = names_split("--by", &by_lists);
	if (total && by.count > 0)
		die_usage("--by and --total both choose the rows; give one");
	if (sockets)
		ledger.sockets = sockets_parse(sockets);
	ledger.by = total || gpu_table || by.count > 0 ? &by : NULL;
	ledger.units = units_make();
	ledger.where = reading.where; /* a row that is left out still ends an interval */
	reading.where.count = 0;
	return identifies ? print_kind(files) : print_figures(files);
}
