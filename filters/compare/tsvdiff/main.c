#include <limits.h>

#include "common/base/report.h"
#include "filters/compare/tsvdiff/sides.h"
#include "filters/compare/tsvdiff/verdict.h"

enum { LAST_LIMIT = 1000000 };

static struct table_options reading = {.only_chosen_columns = true};
static struct history history = {
	.set = {.key_option = "-k", .noun = "key", .nouns = "keys", .names_lone_column = true},
	.keeps_exact = true};
static struct comparison comparison = {&history.set};
static struct checks checks;
static struct strings key_lists, value_lists, sort_lists;
static bool allows_noise;
static long runs, last, head = -1;

static const struct option_spec options[] = {
	{'k', "key", "COL,...", "match rows by these columns; those of one table are repeats",
         .list = &key_lists},
	{'v', "value", "COL,...", "the columns to compare (value, or else all that hold numbers)",
         .list = &value_lists},
	{0, "repeats", "N", "the rows come from perf stat -r N: judge noise by its +- %",
         .integer = &runs, .least = 2, .most = INT_MAX},
	{0, "last", "N", "compare a history's last night with the median of the N before",
         .integer = &last, .least = 1, .most = LAST_LIMIT},
	{0, "noise", NULL, "with --last, widen the limits by the spread of those nights",
         .flag = &allows_noise},
	{'x', "x", "COL[:SUFFIX]", "with --last, the column that names the night",
         .string = &history.x},
	{0, "fail-unsure", NULL, "exit 3 on a change past a limit even if it may be noise",
         .flag = &checks.fail_unsure},
	{0, "fail-missing", NULL, "with no limit, exit 3 on what was not measured again",
         .flag = &checks.fail_missing},
	{0, "sort", "COL[:desc][:SUFFIX],...", "order the rows by these columns of the result",
         .list = &sort_lists},
	{0, "head", "N", "write only the first N rows; all are still checked", .integer = &head,
         .most = LONG_MAX},
	{0}};

/* A key with a suffix, such as size:desc or release:version, gives the order of the rows too. */
static struct strings split_keys(void)
{
	static struct row_order order;
	struct strings names = {0};

	row_order_add_keys(&order, "--key", &key_lists);
	for (const struct row_key *it = order.keys; names.count < order.count; it++) {
		strings_add(&names, it->name);
		if (sort_lists.count == 0 && (it->descending || it->order.rule != ORDER_JUDGED))
			sort_lists = key_lists;
	}
	return names;
}

static void settle_options(void)
{
	struct series_set *set = &history.set;

	set->key_names = split_keys();
	set->value_names = names_split("--value", &value_lists);
	gate_settle_options(&comparison.gate, set);
	if (!last && (allows_noise || history.x))
		die_usage("%s needs --last", history.x ? "-x" : "--noise");
	if (last && runs)
		die_usage("--repeats is for two tables; with --last, give --noise");
	if (checks.fail_unsure && !gate_is_set(&comparison.gate))
		die_usage("--fail-unsure needs --fail-above or --fail-below or --fail-worse");
	if (checks.fail_missing && comparison.gate.allows_missing)
		die_usage("give --fail-missing or --allow-missing, not both");
	table_want_all(&reading, &set->key_names);
	table_want_all(&reading, &set->value_names);
	if (history.x)
		table_want(&reading, history_x_name(&history));
}

static void read_history(struct strings files)
{
	struct table table;

	table_open(&table, &reading, files);
	history_read(&history, &table);
	table_close(&table);
	checks.cannot_tell_nights = history.has_latecomer && history.set.key_names.count > 0;
	sides_from_history(&comparison, &history, (size_t)last, allows_noise);
}

static void read_tables(struct strings files)
{
	if (history.set.key_names.count == 0 || files.count < 1 || files.count > 2)
		die_usage("give --key, BASE and at most one NEW; try 'tsvdiff --help'");
	const char *new = files.count > 1 ? files.items[1] : "-";
	if (strcmp(files.items[0], "-") == 0 && strcmp(new, "-") == 0)
		die_usage("only one table can come from standard input");
	sides_from_tables(&comparison, &reading, files.items[0], new, runs);
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "-k COL,... [OPTION]... BASE [NEW]\n"
			 "   or: tsvdiff --last N [OPTION]... [HISTORY]...",
		.summary = "Compare a table with a baseline, the largest change first.",
		.example = "tsvdiff -k bench tables/before.tsv tables/after.tsv"};
	struct output output = table_output();
	struct ranking ranking;

	options_add(&command, options);
	gate_add_options(&command, &comparison.gate, &history.set);
	table_add_options(&command, &reading);
	struct strings files = options_parse(&command, argc, argv);
	settle_options();
	ranking_init(&ranking, &output, &sort_lists, head);

	(last ? read_history : read_tables)(files);
	comparison_write(&comparison, &ranking);
	ranking_end(&ranking);
	output_close(&output);
	return verdict_say(&comparison, &checks);
}
