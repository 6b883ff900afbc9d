#include "common/extract/ranks.h"
#include "filters/records/log2tsv/preset.h"
#include "filters/records/log2tsv/rows.h"

static struct request request;
static struct extract_options extracting;
static struct strings presets;
static struct query query;

/* A preset may hold these. */
static const struct option_spec options[] = {
	{'e', "expression", "REGEX", "must match, and each named group is a column; repeatable",
         .list = &request.expressions[RULE_REQUIRED]},
	{0, "optional", "REGEX", "like -e, but gives empty cells if no line matches; repeatable",
         .list = &request.expressions[RULE_OPTIONAL]},
	{0, "first", NULL, "of several matches, take the first", .flag = &request.first},
	{0, "last", NULL, "of several matches, take the last", .flag = &request.last},
	{0, "each", "REGEX", "give a row for each line that matches; repeatable",
         .list = &request.expressions[RULE_EACH]},
	{0, "table", "REGEX", "read the table under each line that matches; repeatable",
         .list = &request.expressions[RULE_TABLE]},
	{0, "names", "NAME,...", "the table's columns, in place of its header's",
         .list = &request.names},
	{0, "until", "REGEX", "a table ends only at a line that matches; repeatable",
         .list = &request.expressions[RULE_UNTIL]},
	{0, "skip", "REGEX", "ignore the lines of a table that match; repeatable",
         .list = &request.expressions[RULE_SKIP]},
	{0, "reject", "REGEX", "fail if a line matches; repeatable",
         .list = &request.expressions[RULE_REJECT]},
	{0, "seconds", "COL,...", "turn these groups from [D-][H:]M:S into seconds",
         .list = &request.seconds},
	{0}};

static const struct option_spec preset_option[] = {
	{0, "preset", "NAME",
         "osu, stream, hpl, hpcg, ior, lammps, gromacs, time or a file; repeatable",
         .list = &presets},
	{0}};

/* The command line's --first or --last overrules a preset's. */
static void load_presets(void)
{
	bool first = request.first, last = request.last;

	for (size_t i = 0; i < presets.count; i++)
		preset_load(presets.items[i], options);
	if (first || last) {
		request.first = first;
		request.last = last;
	}
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... [FILE]...",
		.summary = "Turn any program's log into a table, a column for each named group.",
		.example = "log2tsv -p '(?<nodes>\\d+)nodes' -e 'Loop time of (?<seconds>\\S+)' "
			   "scaling/runs/*.log"};

	options_add(&command, options);
	options_add(&command, preset_option);
	ranks_add_option(&command, &request.ranks);
	extract_add_options(&command, &extracting);
	struct strings files = options_parse(&command, argc, argv);

	load_presets();
	query = query_make(&request);
	return rows_extract(&query, &extracting, files);
}
