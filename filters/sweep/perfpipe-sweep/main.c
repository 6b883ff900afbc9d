#include "filters/sweep/perfpipe-sweep/steps.h"

/* The names of that many states must fit on tsvagg's command line. */
enum { MOST_SHARDS = 5000 };

static struct sweep sweep = {
	.cache = ".sweep",
	.settings = {[PLAN_EXTRACT] = "",
                     [PLAN_REDUCE] = "",
                     [PLAN_JOINED] = "joined.tsv",
                     [PLAN_REDUCED] = "reduced.tsv",
                     [PLAN_WATCH] = "",
                     [PLAN_EXPECT] = ""},
	.most_shards = 100,
};

static const struct option_spec options[] = {
	{0, "cache", "FOLDER", "where the work is kept", .string = &sweep.cache},
	{0, "shards", "N", "cut the runs into about N shards, or fewer",
         .integer = &sweep.most_shards, .least = 1, .most = MOST_SHARDS},
	{0, "extract", "COMMAND", "for plan: what turns a run into a table",
         .string = &sweep.settings[PLAN_EXTRACT]},
	{0, "reduce", "QUERY", "for plan: the options of tsvagg, and any pipeline after it",
         .string = &sweep.settings[PLAN_REDUCE]},
	{0, "joined", "FILE", "for plan: the table of all runs",
         .string = &sweep.settings[PLAN_JOINED]},
	{0, "reduced", "FILE", "for plan: the table that tsvagg makes of it",
         .string = &sweep.settings[PLAN_REDUCED]},
	{0, "watch", "NAMES", "for plan: files beside a run that also count as a change",
         .string = &sweep.settings[PLAN_WATCH]},
	{0, "expect", "FILE", "for plan: a table of the runs that should exist",
         .string = &sweep.settings[PLAN_EXPECT]},
	{0}};

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... STEP [PLAN [N]]",
		.summary =
			"Take one step of a sweep for sweep.mk: plan, retire, lane, shards, shard, "
			"check,\njoin, reduce or clean.",
		.example = "echo 'sweep/runs/*/stats.txt' | perfpipe-sweep plan --extract "
			   "gem5stats2tsv"};

	options_add(&command, options);
	struct strings words = options_parse(&command, argc, argv);
	return step_run(&sweep, words);
}
