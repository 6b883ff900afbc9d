#include <limits.h>

#include "common/base/report.h"
#include "common/number/percent.h"
#include "common/table/names.h"
#include "filters/compare/tsvsteps/dashboard.h"
#include "filters/compare/tsvsteps/tables.h"
#include "filters/compare/tsvsteps/verdict.h"

static struct table_options reading;
static struct history history;
static struct gate gate = {.recent = 10};
static struct dashboard dashboard = {.plots = 200};
static struct finding *findings;
static struct strings group_lists, value_lists, carry_lists, accept_paths;
static const char *x, *above, *below, *least;

static const struct option_spec options[] = {
	{'g', "group", "COL,...",
         "a series for each combination of these (metric, if there is one)", .list = &group_lists},
	{'x', "x", "COL", "the night: a number, a date, or text in the order given", .string = &x},
	{'v', "value", "COL,...", "the columns to search (value, or else all that hold numbers)",
         .list = &value_lists},
	{0, "carry", "COL,...", "add these columns from the rows on both sides of each step",
         .list = &carry_lists},
	{0, "levels", NULL, "write every row with its level, in place of the steps",
         .flag = &history.keeps_rows},
	{0, "min-change", "PCT", "hide steps of less than PCT percent", .string = &least},
	{0, "fail-above", "PCT", "exit 3 on a recent step up of more than PCT percent",
         .string = &above},
	{0, "fail-below", "PCT", "exit 3 on a recent step down of more than PCT percent",
         .string = &below},
	{0, "recent", "N", "a step is recent within its series' last N nights (10)",
         .integer = &gate.recent, .least = 3, .most = LONG_MAX},
	{0, "accept", "FILE", "do not fail on the steps that this table lists; repeatable",
         .list = &accept_paths},
	{0, "report", "DIR", "also make this folder, with the tables of a dashboard",
         .string = &dashboard.folder},
	{0, "plots", "N", "with --report, write a table to plot for at most N series (200)",
         .integer = &dashboard.plots, .most = LONG_MAX},
	{0}};

static void settle_options(void)
{
	if (!x)
		die_usage("give -x, the column that orders the nights; try 'tsvsteps --help'");
	if (history.keeps_rows && dashboard.folder)
		die_usage("give --levels or --report, not both");
	history.x_name = name_unquote(x);
	history.group_names = names_split("--group", &group_lists);
	history.value_names = names_split("--value", &value_lists);
	history.carry_names = names_split("--carry", &carry_lists);
	gate.above = percent_parse("--fail-above", above, "+");
	gate.below = percent_parse("--fail-below", below, "-");
	gate.least = percent_parse("--min-change", least, "+");
	table_want(&reading, history.x_name);
	table_want_all(&reading, &history.group_names);
	table_want_all(&reading, &history.value_names);
	reading.only_chosen_columns = !history.keeps_rows;
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[-g COL,...] -x COL [OPTION]... [FILE]...",
		.summary =
			"Find the nights on which each series of a history changed level for good.",
		.example = "tsvsteps -g case -x date --carry commit nightly/timings.tsv"};
	struct output output = table_output();
	struct table table;

	options_add(&command, options);
	table_add_options(&command, &reading);
	struct strings files = options_parse(&command, argc, argv);
	settle_options();

	table_open(&table, &reading, files);
	history_read(&history, &table);
	table_close(&table);
	for (size_t i = 0; i < accept_paths.count; i++)
		accepted_read(&gate.accepted, &history, accept_paths.items[i]);
	findings = findings_make(&history, &gate);

	(history.keeps_rows ? write_levels : write_steps)(&history, findings, &output);
	output_close(&output);
	if (dashboard.folder)
		dashboard_write(&dashboard, &history, findings, &gate);
	return verdict(&history, findings, &gate);
}
