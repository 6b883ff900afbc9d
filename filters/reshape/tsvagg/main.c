#include <limits.h>
#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "filters/reshape/tsvagg/other.h"
#include "filters/reshape/tsvagg/partial.h"

static struct strings group_lists, aggregate_lists, sort_lists;
static const char *pivot, *fill;
static long head = -1;
static bool other, grouped, partial, combine;

static struct table_options reading = {.only_chosen_columns = true};
static struct output output;
static struct query query;
static struct ranking ranking;
static struct tally tally;

static const struct option_spec options[] = {
	{'g', "group", "COL,...", "write a row for each combination of these",
         .list = &group_lists},
	{'a', "aggregate", "[NAME=]FUNC[:COL][[A:B]],...",
         "the functions to compute; COL is value by default", .list = &aggregate_lists},
	{0, "pivot", "COL", "write a column for each value of COL", .string = &pivot},
	{0, "fill", "TEXT", "write this in a pivot's cells that have no row", .string = &fill},
	{0, "sort", "COL[:desc][:SUFFIX],...", "order the result", .list = &sort_lists},
	{0, "head", "N", "write only the first N rows of the result", .integer = &head,
         .most = LONG_MAX},
	{0, "other", NULL, "with --head, add a row for all the remaining groups", .flag = &other},
	{0, "grouped", NULL, "each group's rows are together, so write it as it ends",
         .flag = &grouped},
	{0, "partial", NULL, "write the state of this shard, for --combine", .flag = &partial},
	{0, "combine", NULL, "read such states; repeat their -g, -a, --pivot and -w",
         .flag = &combine},
	{0}};

static void check_usage(void)
{
	bool has_query = group_lists.count > 0 || aggregate_lists.count > 0 || pivot;

	if (!has_query && combine)
		die_usage("--combine needs the query again: repeat the -g, -a, --pivot and -w that "
		          "went with --partial");
	if (!has_query)
		die_usage("nothing to compute: give -g, -a or --pivot; try 'tsvagg --help'");
	if (fill && !pivot)
		die_usage("--fill goes with --pivot");
	if (other && (head < 0 || group_lists.count == 0))
		die_usage("--other goes with -g and --head");
	if (other && pivot && aggregate_lists.count == 0)
		die_usage("--other needs -a to say how a pivot's cells are joined");
	if (grouped && pivot)
		die_usage("--grouped cannot go with --pivot, whose header depends on the last row");
}

/* So that a name that the result will not have is refused before the rows are read. */
static void check_names(void)
{
	struct dictionary names = results_names(&query);
	struct row_order order = {0};

	for (size_t i = 0; i < query.field_count; i++)
		if (query.fields[i].unit_title.size > 0)
			dictionary_add(&names, buffer_text(&query.fields[i].unit_title));
	row_order_add_keys(&order, "--sort", &sort_lists);
	if (!pivot)
		row_order_bind(&order, &names);
	row_order_finish(&order);
	dictionary_free(&names);
}

/* A key with a suffix, as in -g bytes:size, orders the rows that --sort leaves tied. */
static void sort_by_keys(void)
{
	for (const struct field *key = query.fields; key < query.fields + query.key_count; key++)
		if (key->whole_name &&
		    !text_equal_folded(buffer_text(&key->title), text_of(key->whole_name))) {
			/* The order points into it, so like an argument it is kept. */
			strings_add(&sort_lists,
			            string_format("{%s}%s", key->name,
			                          key->whole_name + strlen(key->name)));
			row_order_add_keys(
				&ranking.order, "-g",
				&(struct strings){&sort_lists.items[sort_lists.count - 1], 1});
		}
}

static uint64_t read_tables(struct strings files)
{
	struct table table;

	query_want(&query, &reading);
	reading.output = grouped ? &output : NULL;
	table_open(&table, &reading, files);
	query_bind(&query, &table);
	query_bind_units(&query, &table);
	query_lay_out(&query, files.count > 1);
	tally_init(&tally, &query);
	if (!partial)
		check_names();
	sort_by_keys();
	if (grouped)
		results_stream(&query, &tally, &table, &ranking);
	else
		do {
			query_bind_units(&query, &table);
			tally_read_in_threads(&tally, &table);
		} while (table_next_file(&table));
	uint64_t nan_count = table.nan_count;
	table_close(&table);
	return nan_count;
}

static uint64_t read_states(struct strings files)
{
	struct visits visits = {0};
	uint64_t nan_count = 0;

	query_lay_out(&query, true);
	tally_init(&tally, &query);
	for (size_t i = 0; i < files.count || i == 0; i++) {
		struct input input;

		input_open(&input, files.count > 0 ? files.items[i] : "-");
		if (visits_is_new(&visits, &input))
			partial_read(&tally, &query, &input, &nan_count);
		input_finish(&input);
	}
	visits_free(&visits);
	table_warn_of_nans(nan_count);
	sort_by_keys();
	return nan_count;
}

static void write_results(void)
{
	struct results results = {&tally, &ranking, fill ? fill : ""};
	void (*write)(struct results * results) = pivot ? results_write_pivot : results_write;

	unit_plan_init(&results.plan, &query);
	if (other)
		other_gather(&results, write);
	write(&results);
	unit_plan_free(&results.plan);
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[-g COL,...] [-a [NAME=]FUNC[:COL],...] [OPTION]... [FILE]...",
		.summary =
			"Group a table's rows and reduce each group, exactly. FUNC is one of:\n"
			"  rows count sum mean min max first last distinct median pNN var stdev "
			"ci95\n"
			"  geomean hmean imbalance wmean:COL:WEIGHT argmin:COL:KEY argmax:COL:KEY\n"
			"  corr:Y:X slope:Y:X",
		.example =
			"gem5stats2tsv -m '\\.ipc$' gem5/stats.txt | tsvagg -g metric -a mean,max"};

	options_add(&command, options);
	table_add_options(&command, &reading);
	struct strings files = options_parse(&command, argc, argv);
	check_usage();
	other &= !partial;
	/* A group may go on in the next shard, and one group has nothing to write early. */
	grouped &= !partial && !combine && !other && group_lists.count > 0;
	query_parse(&query, &group_lists, &aggregate_lists, pivot);
	for (size_t i = 0; i < reading.where.count; i++)
		query_sign(&query, "-w", text_of(reading.where.items[i]));
	output = partial ? output_standard() : table_output();
	ranking_init(&ranking, &output, &sort_lists, head);
	if (other)
		other_prepare(&query, combine);

	uint64_t nan_count = combine ? read_states(files) : read_tables(files);
	if (partial)
		partial_write(&tally, nan_count, &output);
	else if (!grouped)
		write_results();
	ranking_end(&ranking);
	output_close(&output);
	return EXIT_SUCCESS;
}
