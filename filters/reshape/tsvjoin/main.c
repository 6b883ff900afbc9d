#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/names.h"
#include "filters/reshape/tsvjoin/lookup.h"

static struct table_options reading;
static struct output output;
static struct lookup lookup;
static struct strings key_lists, keys;
static const char *prefix = "", *lookup_path;
static bool left, inner, all, allows_unused;

static const struct option_spec options[] = {
	{'k', "key", "COL,...", "match rows by these columns", .list = &key_lists},
	{0, "left", NULL, "keep a row that has no match, with empty cells", .flag = &left},
	{0, "inner", NULL, "drop a row that has no match", .flag = &inner},
	{0, "all", NULL, "fail, and not only warn, if a row of FILE matches nothing", .flag = &all},
	{0, "allow-unused", NULL, "say nothing of such rows", .flag = &allows_unused},
	{0, "prefix", "TEXT", "put this before the names of FILE's columns", .string = &prefix},
	{0}};

static void check_usage(struct strings operands)
{
	size_t from_standard_input = operands.count == 1;

	if (keys.count == 0 || operands.count == 0)
		die_usage("give --key and the FILE to join on; try 'tsvjoin --help'");
	if (left && inner)
		die_usage("--left keeps the rows that --inner drops; give one");
	for (size_t i = 0; i < operands.count; i++)
		from_standard_input += strcmp(operands.items[i], "-") == 0;
	if (from_standard_input > 1)
		die_usage("only one table can come from standard input");
}

static void load(void)
{
	struct table_options all_rows = reading;
	struct table table;

	all_rows.where.count = all_rows.names.count = 0;
	table_open(&table, &all_rows, (struct strings){&lookup_path, 1});
	lookup_load(&lookup, &table, &keys);
	table_close(&table);
}

static void write_header(struct table *table)
{
	struct dictionary header = {0};
	struct buffer name = {0};

	for (size_t i = 0; i < table->width; i++)
		dictionary_add(&header, table_name(table, i));
	for (struct text rest = buffer_text(&lookup.names); rest.size > 0; name.size = 0) {
		cell_escape(&name, text_of(prefix));
		buffer_add(&name, text_cut(&rest, '\t'));
		if (!dictionary_add_new(&header, buffer_text(&name)))
			table_die(table,
			          "%s has a column %s too; add it to --key, or give --prefix",
			          lookup_path, quote(buffer_text(&name)).string);
	}
	row_header(&output.buffer, &header);
	dictionary_free(&header);
	buffer_free(&name);
}

static void write_rows(struct table *table, const size_t *key_columns)
{
	struct buffer key = {0};
	struct key_finder finder = {table, key_columns, keys.count, &lookup.keys};
	struct text added;

	while (table_next(table)) {
		size_t number = key_finder_find(&finder);

		if (number == DICTIONARY_ABSENT) {
			table_join_keys(table, key_columns, keys.count, &key);
			number = dictionary_find(&lookup.keys, buffer_text(&key));
		}
		if (!lookup_take(&lookup, number, &added) && !left) {
			if (inner)
				continue;
			table_die(table,
			          "the key %s is not in %s; --left keeps such rows and --inner "
			          "drops them",
			          quote(text_trim(buffer_text(&key))).string, lookup_path);
		}
		for (size_t i = 0; i < table->width; i++)
			row_padded_cell(&output.buffer, table->cells[i]);
		buffer_add(&output.buffer, added);
		output_end_row(&output);
	}
	key_finder_free(&finder);
	buffer_free(&key);
}

static void check_all_used(void)
{
	enum { MOST_NAMED = 10 };
	struct buffer named = {0};
	size_t count = 0;

	for (size_t i = 0; i < lookup.keys.count; i++)
		if (!lookup.used[i] && ++count <= MOST_NAMED)
			buffer_printf(&named, "%s%s", count > 1 ? ", " : "",
			              quote(text_trim(dictionary_key(&lookup.keys, i))).string);
	buffer_add_string(&named, count > MOST_NAMED ? ", ..." : "");
	if (count > 0)
		(all ? die
		     : warn)("%s: no row of the input has the key%s %s; %zu of %zu rows are unused",
		             lookup_path, count > 1 ? "s" : "", buffer_string(&named), count,
		             lookup.keys.count);
	buffer_free(&named);
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "-k COL,... [OPTION]... FILE [INPUT]...",
		.summary = "Add to each row the columns of the row in FILE that has its key.",
		.example = "tsvjoin -k l2 tables/caches.tsv < tables/sweep.tsv"};
	struct table table;

	options_add(&command, options);
	table_add_options(&command, &reading);
	struct strings operands = options_parse(&command, argc, argv);
	keys = names_split("--key", &key_lists);
	check_usage(operands);
	lookup_path = operands.items[0];
	table_want_all(&reading, &keys);
	load();

	output = table_output();
	reading.output = &output;
	table_open(&table, &reading, (struct strings){operands.items + 1, operands.count - 1});
	size_t *key_columns = table_columns(&table, &keys);
	write_header(&table);
	write_rows(&table, key_columns);
	free(key_columns);
	table_close(&table);
	if (all || !allows_unused)
		check_all_used();
	lookup_free(&lookup);
	output_close(&output);
	return EXIT_SUCCESS;
}
