#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/names.h"
#include "filters/compare/tsvnorm/norm.h"

static struct table_options reading;
static struct output output;
static struct plan plan;
static struct strings group_lists, value_lists, geomean_lists, bases;
static const char *nodes;

static const struct option_spec options[] = {
	{'g', "group", "COL,...", "each combination of these has its own baseline",
         .list = &group_lists},
	{0, "base", "COND",
         "the baseline row: first, previous, or a condition as for -w; repeatable", .list = &bases},
	{'v', "value", "COL,...", "the columns to compare (default: value)", .list = &value_lists},
	{0, "speedup", NULL, "add COL_speedup, the baseline over the row, not COL_ratio",
         .flag = &plan.wanted[FIGURE_SPEEDUP]},
	{0, "efficiency", "NODES", "add COL_efficiency, the speedup over the growth of NODES",
         .string = &nodes},
	{0, "weak", NULL, "the work grows with NODES, so the time should stay the same",
         .flag = &plan.scaling.is_weak},
	{0, "rate", NULL, "more is faster; a unit such as GB/s says so by itself",
         .flag = &plan.scaling.is_rate},
	{0, "difference", NULL, "add COL_difference, the row less the baseline",
         .flag = &plan.wanted[FIGURE_DIFFERENCE]},
	{0, "share", NULL, "add COL_share, the row over its group's sum; it needs no --base",
         .flag = &plan.wanted[FIGURE_SHARE]},
	{0, "left", NULL, "keep a group that has no baseline, with empty cells",
         .flag = &plan.keeps_baseless},
	{0, "inner", NULL, "drop a group that has no baseline", .flag = &plan.drops_baseless},
	{0, "geomean", "COL,...", "add a row of geometric means for each combination of these",
         .list = &geomean_lists},
	{0}};

static void choose_base(void)
{
	bool needs_base = !plan.wanted[FIGURE_SHARE] || plan.wanted[FIGURE_SPEEDUP] ||
	                  plan.wanted[FIGURE_DIFFERENCE] || nodes || geomean_lists.count > 0;

	if (bases.count == 0 && needs_base)
		die_usage(
			"give --base COND, --base first or --base previous; try 'tsvnorm --help'");
	if (plan.keeps_baseless && plan.drops_baseless)
		die_usage("--left keeps the rows that --inner drops; give one");
	plan.base = bases.count > 0 ? BASE_BY_CONDITIONS : BASE_NONE;
	plan.conditions = allocate(bases.count, sizeof *plan.conditions);
	for (size_t i = 0; i < bases.count; i++) {
		struct text base = text_of(bases.items[i]);

		if (text_equal_folded(base, text_of("first"))) {
			plan.base = BASE_FIRST;
		} else if (text_equal_folded(base, text_of("previous"))) {
			plan.base = BASE_PREVIOUS;
		} else {
			plan.conditions[plan.condition_count] =
				condition_of_option("--base", base.data);
			table_want(&reading, plan.conditions[plan.condition_count++].name);
		}
	}
	if (plan.base != BASE_BY_CONDITIONS && bases.count > 1)
		die_usage("--base first and --base previous go with no other --base");
}

static void choose_columns(void)
{
	if (plan.scaling.is_weak && !nodes)
		die_usage("--weak needs --efficiency");
	if (plan.scaling.is_rate && !nodes && !plan.wanted[FIGURE_SPEEDUP])
		die_usage("--rate needs --speedup or --efficiency");
	plan.wanted[FIGURE_RATIO] = !plan.wanted[FIGURE_SPEEDUP] && plan.base != BASE_NONE;
	plan.wanted[FIGURE_EFFICIENCY] = nodes != NULL;
	if (value_lists.count == 0)
		strings_add(&value_lists, "value");
	plan.groups = names_split("--group", &group_lists);
	plan.values = names_split("--value", &value_lists);
	plan.geomeans = names_split("--geomean", &geomean_lists);
	table_want_all(&reading, &plan.groups);
	table_want_all(&reading, &plan.values);
	table_want_all(&reading, &plan.geomeans);
	if (nodes)
		table_want(&reading, plan.nodes = name_unquote(nodes));
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[-g COL,...] --base COND [-v COL,...] [OPTION]... [FILE]...",
		.summary = "Add COL_ratio: each row's value over that of its group's baseline row.",
		.example = "tsvnorm -g bench --base l2=256kB -v cycles --speedup --geomean l2 "
			   "tables/sweep.tsv"};
	struct table table;

	options_add(&command, options);
	table_add_options(&command, &reading);
	struct strings files = options_parse(&command, argc, argv);
	choose_base();
	choose_columns();

	output = table_output();
	reading.output = &output;
	table_open(&table, &reading, files);
	norm_write(&plan, &table, &output);
	table_close(&table);
	output_close(&output);
	return EXIT_SUCCESS;
}
