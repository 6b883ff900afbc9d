#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/names.h"
#include "filters/counters/tsvenergy/identify.h"
#include "filters/counters/tsvenergy/layouts.h"

static struct table_options reading;
static struct ledger ledger;
static struct strings by_lists, by;
static const char *sockets;
static bool total, for_people, identifies;

static const struct option_spec options[] = {
	{0, "by", "COL,...", "a row for each value of these columns, not for each run",
         .list = &by_lists},
	{'g', "group", "COL,...", "the same as --by", .list = &by_lists},
	{0, "total", NULL, "one row for the whole input", .flag = &total},
	{0, "sockets", "CPUS:...", "each socket's CPUs, for rows whose place is a CPU",
         .string = &sockets},
	{0, "report", NULL, "lay the figures out for a person, not as a table",
         .flag = &for_people},
	{0, "identify", NULL, "only print which extractor reads FILE, or 'table'",
         .flag = &identifies},
	{0}};

/* The ledger applies the conditions on time itself: an interval starts where the last ended. */
static void take_time_conditions(void)
{
	size_t kept = 0;

	ledger.window = allocate(reading.where.count, sizeof *ledger.window);
	for (size_t i = 0; i < reading.where.count; i++) {
		struct condition condition = condition_parse(reading.where.items[i]);

		if (condition.numeric &&
		    text_equal_folded(text_of(condition.name), text_of("time"))) {
			ledger.window[ledger.window_count++] = condition;
		} else {
			reading.where.items[kept++] = reading.where.items[i];
			condition_free(&condition);
		}
	}
	reading.where.count = kept;
}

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

static int print_figures(struct strings files)
{
	struct output output = for_people ? output_standard() : table_output();

	table_want(&reading, "metric");
	table_want(&reading, "value");
	table_open(&ledger.table, &reading, files);
	columns_find(&ledger.columns, &ledger.table, total || by.count > 0 ? &by : NULL);
	ledger.lists_every_run = !total && by.count == 0 && !columns_are_likwid(&ledger.columns);
	if (!for_people)
		rows_write_header(&ledger, &output);
	ledger_read(&ledger);
	struct figures *figures = figures_find(&ledger);
	(for_people ? paragraphs_write : rows_write)(&ledger, figures, &output);
	output_close(&output);
	free(figures);
	table_close(&ledger.table);
	ledger_free(&ledger);
	return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... [FILE]...",
		.summary = "Give the energy and power of each run, counting every meter once.",
		.example = "tsvenergy --by node omnitrace/job.tsv"};

	options_add(&command, options);
	table_add_options(&command, &reading);
	struct strings files = options_parse(&command, argc, argv);
	by = names_split("--by", &by_lists);
	if (total && by.count > 0)
		die_usage("--by and --total both choose the rows; give one");
	if (sockets)
		ledger.sockets = sockets_parse(sockets);
	take_time_conditions();
	return identifies ? print_kind(files) : print_figures(files);
}
