#include <limits.h>

#include "common/base/report.h"
#include "common/table/names.h"
#include "filters/compare/tsvsteps/dashboard.h"
#include "filters/compare/tsvsteps/identify.h"
#include "filters/compare/tsvsteps/tables.h"
#include "filters/compare/tsvsteps/verdict.h"

static struct table_options reading;
static struct inquiry inquiry = {
	.history.set = {.key_option = "-g", .noun = "series", .nouns = "series"},
	.least.option = "--min-change",
	.recent = 10};
static struct history *const history = &inquiry.history;
static struct dashboard dashboard = {.plots = 200};
static struct strings group_lists, value_lists, carry_lists, accept_paths;
static bool identifies;

static const struct option_spec options[] = {
	{'g', "group", "COL,...",
         "a series for each combination of these (metric, if there is one)", .list = &group_lists},
	{'x', "x", "COL[:SUFFIX]", "the night: a number, a date, a version, or text as given",
         .string = &inquiry.history.x},
	{'v', "value", "COL,...", "the columns to search (value, or else all that hold numbers)",
         .list = &value_lists},
	{0, "carry", "COL,...", "add these columns from the rows on both sides of each step",
         .list = &carry_lists},
	{0, "levels", NULL, "write every row with its level, in place of the steps",
         .flag = &inquiry.history.keeps_rows},
	{0, "min-change", "PCT", "hide changes of less than PCT percent",
         .string = &inquiry.least.argument},
	{0, "recent", "N", "a change fails the gate on the first N nights that show it (10)",
         .integer = &inquiry.recent, .least = 3, .most = LONG_MAX},
	{0, "accept", "FILE", "do not fail on what this table lists; repeatable",
         .list = &accept_paths},
	{0, "report", "DIR", "also make this folder, with the tables of a dashboard",
         .string = &dashboard.folder},
	{0, "plots", "N", "with --report, write a table to plot for at most N series (200)",
         .integer = &dashboard.plots, .most = LONG_MAX},
	{0, "identify", NULL, "only print 'yaml2tsv' if FILE is a YAML history, or else 'table'",
         .flag = &identifies},
	{0}};

static int print_kind(struct strings files)
{
	struct output output = output_standard();

	if (files.count > 1)
		die_usage("--identify takes one file");
	buffer_printf(&output.buffer, "%s\n", identify(files.count > 0 ? files.items[0] : "-"));
	output_close(&output);
	return EXIT_SUCCESS;
}

static void settle_options(void)
{
	if (!history->x)
		die_usage("give -x, the column that orders the nights; try 'tsvsteps --help'");
	if (history->keeps_rows && dashboard.folder)
		die_usage("give --levels or --report, not both");
	history->set.key_names = names_split("--group", &group_lists);
	history->set.value_names = names_split("--value", &value_lists);
	history->carry_names = names_split("--carry", &carry_lists);
	gate_settle_options(&inquiry.gate, &history->set);
	limit_parse(&inquiry.least, "+");
	inquiry.needs_recency = dashboard.folder != NULL;
	table_want(&reading, history_x_name(history));
	table_want_all(&reading, &history->set.key_names);
	table_want_all(&reading, &history->set.value_names);
	reading.only_chosen_columns = !history->keeps_rows;
}

/* A gate goes on to check the rest, and then fails. */
static void refuse_text(const struct series_set *set)
{
	for (size_t i = 0; i < set->value_names.count && !gate_is_set(&inquiry.gate); i++)
		if (set->columns[i].first_text)
			die("%s in column %s is not a number", set->columns[i].first_text,
			    quote(dictionary_key(&set->column_names, i)).string);
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[-g COL,...] -x COL [OPTION]... [FILE]...",
		.summary =
			"Find a history's lasting steps, which need three nights, and its drifts.",
		.example = "tsvsteps -g case -x date --carry commit nightly/timings.tsv"};
	struct table table;

	options_add(&command, options);
	gate_add_options(&command, &inquiry.gate, &history->set);
	table_add_options(&command, &reading);
	struct strings files = options_parse(&command, argc, argv);
	if (identifies)
		return print_kind(files);
	settle_options();

	struct output output = table_output();
	table_open(&table, &reading, files);
	history_read(history, &table);
	table_close(&table);
	refuse_text(&history->set);
	for (size_t i = 0; i < accept_paths.count; i++)
		accepted_read(&inquiry.accepted, history, accept_paths.items[i]);
	findings_make(&inquiry);

	(history->keeps_rows ? write_levels : write_events)(&inquiry, &output);
	output_close(&output);
	verdict_say(&inquiry);
	if (dashboard.folder)
		dashboard_write(&dashboard, &inquiry);
	return gate_status(&inquiry.gate);
}
