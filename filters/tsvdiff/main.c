#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/names.h"
#include "filters/tsvdiff/comparison.h"
#include "filters/tsvdiff/window.h"

enum { EXIT_CHANGED = 3, LAST_LIMIT = 1000000 };

static struct table_options reading = {.only_chosen_columns = true};
static struct repeats repeats;
static struct comparison comparison;
static struct window *windows;
static size_t pair_capacity, window_capacity;
static struct strings key_lists, value_lists;
static const char *above, *below;
static bool fail_missing;
static long last;

static const struct option_spec options[] = {
	{'k', "key", "COL,...", "match rows by these columns; rows that share a key are repeats",
         .list = &key_lists},
	{'v', "value", "COL,...", "compare these, not value or else every column of numbers",
         .list = &value_lists},
	{0, "last", "N", "compare a history's last row with the median of the N before",
         .integer = &last, .least = 1, .most = LAST_LIMIT},
	{0, "fail-above", "PCT", "exit 3 on a rise of more than PCT percent", .string = &above},
	{0, "fail-below", "PCT", "exit 3 on a fall of more than PCT percent", .string = &below},
	{0, "fail-missing", NULL, "exit 3 on a key that has lost its value", .flag = &fail_missing},
	{0}};

/* 5 or 5%; for a fall, also -5. */
static struct number parse_limit(const char *option, const char *argument, const char *sign)
{
	struct number percent = {0};

	if (!argument)
		return percent;
	struct text text = text_trim(text_of(argument));
	text_take(&text, sign);
	text.size -= text_ends(text, "%");
	if (!parse_number(text, '.', &percent) || percent.kind != NUMBER_FINITE ||
	    percent.digits < 0)
		die_usage("%s needs a percentage such as 5 or 2.5, not %s", option,
		          quote(text_of(argument)).string);
	return percent;
}

static struct pair *pair_of(size_t key)
{
	comparison.pairs = grow(comparison.pairs, &pair_capacity, key + 1, sizeof(struct pair));
	return &comparison.pairs[key];
}

static void take_base(size_t key, struct number value)
{
	side_add(&pair_of(key)->base, value);
}

static void take_new(size_t key, struct number value)
{
	side_add(&pair_of(key)->new, value);
}

static void take_history(size_t key, struct number value)
{
	windows = grow(windows, &window_capacity, key + 1, sizeof *windows);
	window_add(&windows[key], value, (size_t)last + 1);
}

static void read_table(struct strings files, void (*take)(size_t key, struct number value))
{
	struct table table;

	table_open(&table, &reading, files);
	if (repeats.key_names.count == 0 && table_find(&table, "metric") != TABLE_ABSENT)
		strings_add(&repeats.key_names, "metric");
	repeats.take = take;
	repeats_read(&repeats, &table);
	table_close(&table);
}

static void read_history(struct strings files)
{
	read_table(files, take_history);
	for (size_t key = 0; key < repeats.keys.count; key++) {
		struct window_summary summary = window_finish(&windows[key]);

		take_base(key, summary.median);
		take_new(key, summary.latest);
		pair_of(key)->median_of = summary.count;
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

static size_t mention(void (*say)(const char *format, ...), enum status status, const char *what)
{
	size_t count = comparison.counts[status];

	if (count > 0)
		say("%zu key%s %s%s %s", count, count == 1 ? "" : "s", what,
		    count == 1 ? ":" : ", such as",
		    quote(repeats_key_name(&repeats, comparison.first_keys[status])).string);
	return count;
}

/* A check that had nothing to look at must not pass for one that found nothing wrong. */
static int verdict(void)
{
	const size_t *counts = comparison.counts;
	bool is_check = above || below || fail_missing;

	if (comparison.rounded)
		warn("some results needed over %d digits, and are rounded", NUMBER_DIGITS);
	if (!is_check)
		return EXIT_SUCCESS;
	size_t failures = mention(report, STATUS_ABOVE, "rose past --fail-above");
	failures += mention(report, STATUS_BELOW, "fell past --fail-below");
	size_t lost = mention(fail_missing ? report : warn, STATUS_ONLY_BASE, "had no new value");
	if (failures > 0 || (fail_missing && lost > 0))
		return EXIT_CHANGED;
	if (counts[STATUS_PLAIN] + counts[STATUS_NOISE] > 0)
		return EXIT_SUCCESS;
	if (!last || lost > 0 || counts[STATUS_ONLY_NEW] == 0)
		die("no key has a value on both sides, so nothing was checked");
	warn("the history has no earlier values yet, so nothing was checked");
	return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "-k COL,... [OPTION]... BASE [NEW]\n"
			 "   or: tsvdiff --last N [OPTION]... [HISTORY]...",
		.summary = "Compare a table with a baseline, the largest change first.",
		.example = "tsvdiff -k bench --fail-above 20 tables/before.tsv tables/after.tsv"};
	struct output output = table_output();

	options_add(&command, options);
	table_add_options(&command, &reading);
	struct strings files = options_parse(&command, argc, argv);
	repeats.key_names = names_split("--key", &key_lists);
	repeats.value_names = names_split("--value", &value_lists);
	comparison.above = parse_limit("--fail-above", above, "+");
	comparison.below = parse_limit("--fail-below", below, "-");
	table_want_all(&reading, &repeats.key_names);
	table_want_all(&reading, &repeats.value_names);

	if (last)
		read_history(files);
	else
		read_sides(files);
	comparison_write(&comparison, &repeats, &output);
	output_close(&output);
	return verdict();
}
