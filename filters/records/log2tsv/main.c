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
	{0, "each", "REGEX", "give a row for each match; repeatable",
         .list = &request.expressions[RULE_EACH]},
	{0, "expect", "REGEX", "a row must follow the last line that matches; repeatable",
         .list = &request.expressions[RULE_EXPECT]},
	{0, "table", "REGEX", "read the table under each line that matches; repeatable",
         .list = &request.expressions[RULE_TABLE]},
	{0, "names", "NAME,...", "the table's columns, in place of its header's",
         .list = &request.names},
	{0, "row", "REGEX", "what a table's row looks like; groups name its cells; repeatable",
         .list = &request.expressions[RULE_ROW]},
	{0, "aligned", NULL, "a line that is not in line with a table's first row is no row",
         .flag = &request.aligned},
	{0, "record", "REGEX", "a row starts here, and goes on as NAME = VALUE pairs; repeatable",
         .list = &request.expressions[RULE_RECORD]},
	{0, "until", "REGEX", "a table ends only at a line that matches; repeatable",
         .list = &request.expressions[RULE_UNTIL]},
	{0, "end", "REGEX", "like --until, but the end of the log will do too; repeatable",
         .list = &request.expressions[RULE_END]},
	{0, "skip", "REGEX", "ignore the lines of a table that match; repeatable",
         .list = &request.expressions[RULE_SKIP]},
	{0, "missing", "WORD", "a table's cell that holds this is empty; repeatable",
         .list = &request.missing},
	{0, "melt", "REGEX", "give a row for each metric in the names of a table; repeatable",
         .list = &request.melts},
	{0, "drop", "REGEX", "leave out the columns of a table that match; repeatable",
         .list = &request.drops},
	{0, "reject", "REGEX", "fail if a line matches; repeatable",
         .list = &request.expressions[RULE_REJECT]},
	{0, "allow-failed", NULL, "only warn of a line that --reject or a preset rejects",
         .flag = &request.allow_failed},
	{0, "seconds", "COL,...", "turn these groups from [D-][H:]M:S into seconds",
         .list = &request.seconds},
	{0, "preset", "NAME",
         "gprof, gromacs, hpcg, hpl, imb, ior, lammps, lammps-thermo, nccl, osu, reframe, stream, "
         "time, crashes or a file; repeatable",
         .list = &presets},
	{0}};

static bool is_named_before(size_t index)
{
	for (size_t i = 0; i < index; i++)
		if (strcmp(presets.items[i], presets.items[index]) == 0)
			return true;
	return false;
}

/* A preset may add to the list. The command line's --first or --last overrules a preset's. */
static void load_presets(void)
{
	bool first = request.first, last = request.last;

	for (size_t i = 0; i < presets.count; i++)
		if (!is_named_before(i))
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
	ranks_add_option(&command, &request.ranks);
	extract_add_options(&command, &extracting);
	struct strings files = options_parse(&command, argc, argv);

	load_presets();
	query = query_make(&request);
	return rows_extract(&query, &extracting, files);
}
