#include <limits.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/percent.h"
#include "common/table/names.h"
#include "filters/compare/tsvdiff/verdict.h"
#include "filters/compare/tsvdiff/window.h"

enum { LAST_LIMIT = 1000000 };

static struct table_options reading = {.only_chosen_columns = true};
static struct repeats repeats;
static struct comparison comparison;
static struct checks checks;
static struct nights nights;
static struct window *windows;
static size_t pair_capacity, window_capacity;
static struct strings key_lists, value_lists, sort_lists;
static const char *above, *below, *x;
static bool allows_noise;
static long last, head = -1;

static const struct option_spec options[] = {
	{'k', "key", "COL,...", "match rows by these columns; rows that match are averaged",
         .list = &key_lists},
	{'v', "value", "COL,...", "the columns to compare (value, or else all that hold numbers)",
         .list = &value_lists},
	{0, "repeats", "N", "the rows come from perf stat -r N: judge noise by its +- %",
         .integer = &repeats.runs, .least = 2, .most = INT_MAX},
	{0, "last", "N", "compare a history's last night with the median of the N before",
         .integer = &last, .least = 1, .most = LAST_LIMIT},
	{0, "noise", NULL, "with --last, widen the limits by the spread of those nights",
         .flag = &allows_noise},
	{'x', "x", "COL", "with --last, the column that names the night", .string = &x},
	{0, "fail-above", "PCT", "exit 3 if a value rose by more than PCT percent",
         .string = &above},
	{0, "fail-below", "PCT", "exit 3 if a value fell by more than PCT percent",
         .string = &below},
	{0, "fail-unsure", NULL, "exit 3 on a change past those limits even if it may be noise",
         .flag = &checks.fail_unsure},
	{0, "fail-missing", NULL, "exit 3 if something in the baseline was not measured again",
         .flag = &checks.fail_missing},
	{0, "sort", "COL[:desc][:size],...", "order the rows by these columns of the result",
         .list = &sort_lists},
	{0, "head", "N", "write only the first N rows; all are still checked", .integer = &head,
         .most = LONG_MAX},
	{0}};

static void settle_options(void)
{
	repeats.key_names = names_split("--key", &key_lists);
	repeats.value_names = names_split("--value", &value_lists);
	repeats.night_name = x ? name_unquote(x) : NULL;
	comparison.above = percent_parse("--fail-above", above, "+");
	comparison.below = percent_parse("--fail-below", below, "-");
	checks.is_history = last > 0;
	if (!last && (allows_noise || x))
		die_usage("%s needs --last", x ? "-x" : "--noise");
	if (last && repeats.runs)
		die_usage("--repeats is for two tables; with --last, give --noise");
	if (checks.fail_unsure && !above && !below)
		die_usage("--fail-unsure needs --fail-above or --fail-below");
	table_want_all(&reading, &repeats.key_names);
	table_want_all(&reading, &repeats.value_names);
}

static struct pair *pair_of(size_t key)
{
	comparison.pairs = grow(comparison.pairs, &pair_capacity, key + 1, sizeof(struct pair));
	return &comparison.pairs[key];
}

static void take_base(size_t key, const struct reading *given)
{
	side_add(&pair_of(key)->base, given);
}

static void take_new(size_t key, const struct reading *given)
{
	side_add(&pair_of(key)->new, given);
}

static void take_history(size_t key, const struct reading *given)
{
	windows = grow(windows, &window_capacity, key + 1, sizeof *windows);
	window_add(&windows[key], given->value, (size_t)last + 1);
}

static void read_table(struct strings files, void (*take)(size_t key, const struct reading *))
{
	struct table table;

	table_open(&table, &reading, files);
	if (repeats.key_names.count == 0 && table_find(&table, "metric") != TABLE_ABSENT)
		strings_add(&repeats.key_names, "metric");
	repeats.take = take;
	repeats_read(&repeats, &table);
	table_close(&table);
}

/* A night that a key has no row for is one with an empty cell, where nights were asked about. */
static void fill_missed_nights(void)
{
	bool can_tell = nights_choose(&nights);

	if (x && !nights.chosen)
		die("a key comes back to an earlier %s, so that column does not name the night",
		    quote(text_of(x)).string);
	if (!can_tell && checks.fail_missing)
		warn("no column tells the nights apart, so --fail-missing sees only empty cells");
	for (size_t key = 0; key < repeats.keys.count; key++) {
		size_t missed =
			nights_missed(&nights, repeats_row_key(&repeats, key), (size_t)last + 1);

		if (checks.fail_missing || x)
			while (missed-- > 0)
				take_history(key, &(struct reading){0});
		else if (missed > 0 && missed <= (size_t)last)
			tally_add(&comparison.stale, key);
	}
}

static void read_history(struct strings files)
{
	repeats.nights = x || has_checks(&checks, &comparison) ? &nights : NULL;
	read_table(files, take_history);
	if (repeats.nights)
		fill_missed_nights();
	for (size_t key = 0; key < repeats.keys.count; key++) {
		struct window_summary summary = window_finish(&windows[key], allows_noise);

		take_base(key, &(struct reading){summary.median});
		take_new(key, &(struct reading){summary.latest});
		pair_of(key)->median_of = summary.count;
		pair_of(key)->margin = summary.margin;
	}
	free(windows);
}

static void read_sides(struct strings files)
{
	if (repeats.key_names.count == 0 || files.count < 1 || files.count > 2)
		die_usage("give --key, BASE and at most one NEW; try 'tsvdiff --help'");
	const char *new = files.count > 1 ? files.items[1] : "-";
	if (strcmp(files.items[0], "-") == 0 && strcmp(new, "-") == 0)
		die_usage("only one table can come from standard input");
	read_table((struct strings){files.items, 1}, take_base);
	read_table((struct strings){&new, 1}, take_new);
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "-k COL,... [OPTION]... BASE [NEW]\n"
			 "   or: tsvdiff --last N [OPTION]... [HISTORY]...",
		.summary = "Compare a table with a baseline, the largest change first.",
		.example = "tsvdiff -k bench --fail-above 20 tables/before.tsv tables/after.tsv"};
	struct output output = table_output();
	struct ranking ranking;

	options_add(&command, options);
	table_add_options(&command, &reading);
	struct strings files = options_parse(&command, argc, argv);
	settle_options();
	ranking_init(&ranking, &output, &sort_lists, head);

	(last ? read_history : read_sides)(files);
	comparison_write(&comparison, &repeats, &ranking);
	ranking_end(&ranking);
	output_close(&output);
	return verdict(&checks, &comparison, &repeats);
}
