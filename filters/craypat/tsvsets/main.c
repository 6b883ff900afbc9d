#include <stdlib.h>

#include "common/base/report.h"
#include "common/table/names.h"
#include "filters/craypat/tsvsets/load.h"
#include "filters/craypat/tsvsets/tables.h"

static struct load_options loading = {.set = "set"};
static struct sample_options sampling;
static struct strings key_lists, required;
static const char *time_name, *cycles_name, *plan;
static bool audit;
static struct sweep sweep;
static struct output output;

static const struct option_spec options[] = {
	{'g', "group", "COL,...", "the columns that name a configuration", .list = &key_lists},
	{0, "set", "COL", "the column that names the counter set (default: set)",
         .string = &loading.set},
	{0, "time", "METRIC", "a run's time (default: Thread Time, Time or Process Time)",
         .string = &time_name},
	{0, "cycles", "METRIC", "the cycle count, for --audit (default: PAPI_TOT_CYC)",
         .string = &cycles_name},
	{0, "require", "METRIC", "drop the runs that lack it; repeatable", .list = &required},
	{0, "per", "METRIC", "divide each counter by this metric of its run",
         .string = &sampling.per},
	{0, "folds", "K", "add the column fold, 1 to K, one for each configuration",
         .integer = &sampling.folds, .least = 2, .most = 1000000},
	{0, "merge", NULL, "write a row for each configuration", .flag = &sampling.merge},
	{0, "audit", NULL, "write a row for each set, and say what is missing", .flag = &audit},
	{0, "expect", "FILE", "a table of the runs that were planned, for --audit",
         .string = &plan},
	{0}};

/* Unquotes the name of a metric, if one was given, and has its values kept. */
static const char *want_metric(const char *name)
{
	if (!name)
		return NULL;
	name = name_unquote(name);
	strings_add(&loading.wanted, name);
	return name;
}

static void check_options(void)
{
	loading.keys = names_split("--group", &key_lists);
	if (loading.keys.count == 0)
		die_usage("-g must name the columns that tell configurations apart");
	if (audit && (sampling.merge || sampling.per || sampling.folds))
		die_usage("--audit writes no samples, so it takes no --merge, --per or --folds");
	loading.set = name_unquote(loading.set);
	time_name = want_metric(time_name);
	cycles_name = want_metric(cycles_name);
	sampling.per = want_metric(sampling.per);
	for (size_t i = 0; i < required.count; i++)
		required.items[i] = want_metric(required.items[i]);
}

static size_t find_cycles(void)
{
	size_t cycles = names_find(&sweep.metric_names, cycles_name ? cycles_name : "PAPI_TOT_CYC");

	if (cycles == SWEEP_ABSENT && cycles_name)
		warn("no run has the cycle count %s; the metrics are %s",
		     quote(text_of(cycles_name)).string, names_list(&sweep.metric_names).string);
	return cycles;
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "-g COL,... [OPTION]... [FILE]...",
		.summary =
			"Turn runs with different counter sets into samples, one row for each run.",
		.example = "pat2tsv --hwpc -p '(?<config>[^/]+)/exp_(?<set>.)' "
			   "craypat/sweep/*/exp_*.txt "
			   "| tsvsets -g config"};

	options_add(&command, options);
	table_add_options(&command, &loading.table);
	struct strings files = options_parse(&command, argc, argv);
	check_options();

	load_runs(&sweep, &loading, files);
	if (plan)
		load_plan(&sweep, &loading, plan);
	sweep_settle(&sweep, time_name, &required);
	output = table_output();
	if (audit)
		audit_write(&sweep, find_cycles(), &output);
	else
		samples_write(&sweep, &sampling, &output);
	output_close(&output);
	sweep_free(&sweep);
	return EXIT_SUCCESS;
}
