#include "common/base/memory.h"
#include "common/base/pattern.h"
#include "common/base/report.h"
#include "common/table/nearest.h"
#include "common/table/table.h"
#include "common/table/unit_column.h"

static struct table_options reading;
static struct output output;
static struct strings key_lists, keys, matches, new_names;
static const char *into = "metric,value";
static bool keep_empty;

static const struct option_spec options[] = {
	{'k', "key", "COL,...", "repeat these columns in each row, and melt the others",
         .list = &key_lists},
	{'m', "match", "REGEX", "melt only the columns whose names match; repeatable",
         .list = &matches},
	{0, "into", "NAME,NAME", "name the two new columns (default: metric,value)",
         .string = &into},
	{0, "keep-empty", NULL, "write a row for an empty cell too", .flag = &keep_empty},
	{0}};

/* A column to melt, and the one that has its unit. */
struct melted {
	size_t column, unit_column;
};

struct plan {
	size_t *key_columns;
	struct melted *melted;
	size_t count;
	bool has_units;
};

static void write_header(struct table *table, const struct plan *plan)
{
	struct dictionary header = {0};
	struct buffer name = {0};

	for (size_t i = 0; i < keys.count; i++)
		if (!dictionary_add_new(&header, table_name(table, plan->key_columns[i])))
			die_usage("--key has the column %s twice",
			          quote(text_of(keys.items[i])).string);
	for (size_t i = 0; i < new_names.count; i++, name.size = 0) {
		cell_escape(&name, text_of(new_names.items[i]));
		if (!dictionary_add_new(&header, buffer_text(&name)))
			die_usage("there would be two columns %s; name the new ones with --into",
			          quote(buffer_text(&name)).string);
	}
	if (plan->has_units && !dictionary_add_new(&header, text_of("unit")))
		die_usage("there would be two columns 'unit'; leave the old one out of --key");
	row_header(&output.buffer, &header);
	dictionary_free(&header);
	buffer_free(&name);
}

/* Marks the columns whose names match. */
static void mark_matches(const struct table *table, const char *expression, bool *is_melted)
{
	struct pattern *pattern = pattern_compile("--match", expression);
	struct buffer scratch = {0};
	bool any = false;

	for (size_t i = 0; i < table->width; i++)
		if (pattern_matches(pattern, cell_unescape(table_name(table, i), &scratch)))
			any = is_melted[i] = true;
	if (!any) {
		struct listed nearest = nearest_names(&table->names, text_of(expression));

		warn("--match %s matches no column; %s: %s", quote(text_of(expression)).string,
		     *nearest.string ? "the nearest are" : "the header has",
		     *nearest.string ? nearest.string : names_list(&table->names).string);
	}
	buffer_free(&scratch);
	pattern_free(pattern);
}

/* `shared` is the unit column of all that have none of their own, but for counts. */
static size_t find_unit_column(const struct table *table, size_t column, size_t shared)
{
	size_t own = unit_column_of(&table->names, column);
	struct text name = table_name(table, column);
	bool is_count =
		text_is(name, "rows") || text_ends(name, "count") || text_ends(name, "distinct");

	return own != TABLE_ABSENT || is_count || column == shared ? own : shared;
}

/* Melts the columns that match, and are neither keys nor the units of others. */
static struct plan make_plan(struct table *table)
{
	struct plan plan = {table_columns(table, &keys),
	                    allocate(table->width, sizeof *plan.melted)};
	bool *is_melted = allocate(table->width, sizeof *is_melted);
	size_t unit = names_find(&table->names, "unit"), unit_key = TABLE_ABSENT;
	/* In a table with no `value`, such as a pivot, `unit` is about all the results. */
	size_t shared = names_find(&table->names, "value") == TABLE_ABSENT ? unit : TABLE_ABSENT;

	for (size_t i = 0; i < table->width; i++)
		is_melted[i] = matches.count == 0;
	for (size_t i = 0; i < matches.count; i++)
		mark_matches(table, matches.items[i], is_melted);
	for (size_t i = 0; i < keys.count; i++) {
		is_melted[plan.key_columns[i]] = false;
		unit_key = plan.key_columns[i] == unit ? unit : unit_key;
	}
	for (size_t i = 0; i < table->width; i++) {
		size_t own = is_melted[i] ? find_unit_column(table, i, shared) : TABLE_ABSENT;

		if (own != TABLE_ABSENT)
			is_melted[own] = false;
		plan.has_units |= own != TABLE_ABSENT && own != unit_key;
	}
	for (size_t i = 0; i < table->width; i++)
		if (is_melted[i])
			plan.melted[plan.count++] =
				(struct melted){i, find_unit_column(table, i, shared)};
	if (plan.count == 0)
		warn("no column is left to melt");
	free(is_melted);
	return plan;
}

static void write_rows(struct table *table, const struct plan *plan)
{
	struct buffer key = {0};

	while (table_next(table)) {
		table_join_keys(table, plan->key_columns, keys.count, &key);
		for (const struct melted *it = plan->melted; it < plan->melted + plan->count;
		     it++) {
			struct text name = table_name(table, it->column);
			struct text value = table->cells[it->column];

			if (!keep_empty && text_trim(value).size == 0)
				continue;
			char *out = buffer_reserve(&output.buffer,
			                           key.size + name.size + value.size + 2);
			out = copy_padded(copy_padded(out, buffer_text(&key)), name);
			*out++ = '\t';
			row_close_cell(&output.buffer, copy_padded(out, value));
			if (plan->has_units)
				row_cell(&output.buffer,
				         it->unit_column == TABLE_ABSENT
				                 ? text_of("")
				                 : table_key(table, it->unit_column));
			output_end_row(&output);
		}
	}
	buffer_free(&key);
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[-k COL,...] [OPTION]... [FILE]...",
		.summary = "Turn a wide table into a long one: a row of metric and value for each "
			   "cell.",
		.example = "tsvmelt -k bench,l2 tables/sweep.tsv"};
	struct table table;

	options_add(&command, options);
	table_add_options(&command, &reading);
	struct strings files = options_parse(&command, argc, argv);
	keys = names_split("--key", &key_lists);
	new_names = names_split("--into", &(struct strings){&into, 1});
	if (new_names.count != 2)
		die_usage("--into needs two names, not %s", quote(text_of(into)).string);

	output = table_output();
	reading.output = &output;
	table_want_all(&reading, &keys);
	table_open(&table, &reading, files);
	struct plan plan = make_plan(&table);
	write_header(&table, &plan);
	write_rows(&table, &plan);
	free(plan.key_columns);
	free(plan.melted);
	table_close(&table);
	output_close(&output);
	return EXIT_SUCCESS;
}
