#include <limits.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/size_duration.h"
#include "common/table/ranking.h"
#include "common/table/table.h"

static struct table_options reading;
static struct output output;
static struct ranking ranking;
static struct strings key_lists, value_lists;
static const char *memory = "256M";
static long head = -1;

static const struct option_spec options[] = {
	{'k', "key", "COL,...", "order by these; each may end in :desc, and in " ORDER_SUFFIXES,
         .list = &key_lists},
	{0, "sort", "COL,...", NULL, .list = &key_lists},
	{0, "order", "COL=A,B,...", "put these values of the column first, in this order",
         .list = &value_lists},
	{0, "head", "N", "write only the first N rows", .integer = &head, .most = LONG_MAX},
	{0, "memory", "SIZE", "past this, rows wait in $TMPDIR (default: 256M)", .string = &memory},
	{0}};

static size_t memory_allowed(void)
{
	struct number size;
	uint64_t bytes;

	if (!size_parse(text_of(memory), 1024, &size) || !number_to_unsigned(size, 0, &bytes) ||
	    bytes == 0)
		die_usage("--memory needs a size such as 500M or 2G, not %s",
		          quote(text_of(memory)).string);
	return bytes;
}

static void prepare_ranking(void)
{
	struct row_order *order = &ranking.order;

	ranking_init(&ranking, &output, &(struct strings){0}, head);
	ranking.memory = memory_allowed();
	row_order_add_keys(order, "--key", &key_lists);
	for (size_t i = 0; i < value_lists.count; i++)
		row_order_add_list(order, "--order", value_lists.items[i]);
	if (order->count == 0 && head < 0)
		die_usage("give --key, --order or --head; try 'tsvsort --help'");
	for (size_t i = 0; i < order->count; i++)
		table_want(&reading, order->keys[i].name);
}

int main(int argc, char **argv)
{
	struct command command = {.usage = "-k COL[:desc][:SUFFIX],... [OPTION]... [FILE]...",
	                          .summary = "Sort a table's rows: numbers by value, 900ms before "
	                                     "1.2s, dates by their instant, r9 before r10.",
	                          .example = "tsvsort -k bench,l2:size tables/sweep.tsv"};
	struct table table;

	options_add(&command, options);
	table_add_options(&command, &reading);
	struct strings files = options_parse(&command, argc, argv);
	output = table_output();
	prepare_ranking();

	/* Rows can flow only where nothing is sorted. */
	reading.output = ranking.order.count == 0 ? &output : NULL;
	table_open(&table, &reading, files);
	ranking_begin(&ranking, &table.names);
	while (table_next(&table))
		ranking_add_cells(&ranking, table.cells);
	table_close(&table);
	ranking_end(&ranking);
	output_close(&output);
	return EXIT_SUCCESS;
}
