#include "filters/profile/runs.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/axis.h"
#include "common/table/unit_column.h"
#include "filters/profile/path_reader.h"

void runs_add_options(struct command *command, struct runs_options *options)
{
	options_add(command,
	            (struct option_spec[]){
			    {0, "diff", "BASE", "compare with the profile table in the file BASE",
	                     .string = &options->base},
			    {'m', "metric", "NAME", "only this metric", .string = &options->metric},
			    {'g', "group", "COL,...",
	                     "add up the runs that agree in these columns; -g metric adds all",
	                     .list = &options->group_lists},
			    {'v', "value", "COL", "the column of exclusive values (default: value)",
	                     .list = &options->value_lists},
			    {0}});
	table_add_options(command, &options->reading);
}

/* A tree while its rows come. */
struct growing {
	struct cost_tree costs;
	struct path_reader paths;
	size_t file;
	uint64_t first_run;
	uint32_t *places; /* of its labels, in the order of each column */
};

struct reader {
	const struct runs_options *options;
	struct runs *runs;
	struct table table;
	size_t path, value, metric, unit, run, rank, thread;
	size_t *labels;

	struct dictionary keys, other_metrics;
	struct growing **trees;
	size_t capacity;
	struct unit_cache units;
	struct buffer scratch;
};

static struct text cell_or(const struct reader *reader, size_t column, const char *otherwise)
{
	return column == TABLE_ABSENT ? text_of(otherwise) : table_key(&reader->table, column);
}

/* A column that is a label is no rank, and the metric always parts the rows. */
static void add_label(struct reader *reader, size_t column)
{
	struct dictionary *names = &reader->runs->label_names;

	if (column == reader->path || column == reader->value)
		die_usage("--group cannot name %s",
		          quote(table_name(&reader->table, column)).string);
	if (column == TABLE_ABSENT || column == reader->metric || column == reader->unit ||
	    !dictionary_add_new(names, table_name(&reader->table, column)))
		return;
	reader->labels[names->count - 1] = column;
	reader->rank = column == reader->rank ? TABLE_ABSENT : reader->rank;
	reader->thread = column == reader->thread ? TABLE_ABSENT : reader->thread;
}

/*
 * Labels come first, so what a join or a formula has added at the end is none. A table without
 * `run` has no such promise. The base may lack a column of -g, as when it is a single run.
 */
static void find_columns(struct reader *reader, bool is_base)
{
	const struct strings *groups = &reader->options->groups;
	struct table *table = &reader->table;

	reader->path = table_column(table, "path");
	reader->value = table_column(table, reader->options->values.items[0]);
	reader->unit = unit_column_of(&table->names, reader->value);
	if (reader->unit == TABLE_ABSENT)
		reader->unit = table_find(table, "unit");
	reader->metric = table_find(table, "metric");
	reader->run = table_find(table, "run");
	reader->rank = table_find(table, "rank");
	reader->thread = table_find(table, "thread");
	reader->labels = allocate(table->width, sizeof *reader->labels);
	for (size_t i = 0; i < groups->count; i++)
		add_label(reader, is_base || strcmp(groups->items[i], "metric") == 0
		                          ? table_find(table, groups->items[i])
		                          : table_column(table, groups->items[i]));
	for (size_t i = 0; i < table->width && groups->count == 0; i++)
		if (i != reader->path && i != reader->value && i != reader->rank &&
		    i != reader->thread &&
		    (i < reader->path || i == reader->run || reader->run == TABLE_ABSENT))
			add_label(reader, i);
}

static uint32_t number_name(struct call_tree *tree, struct text cell, const void *context)
{
	(void)context;
	return cell.size > 0 ? (uint32_t)dictionary_add(&tree->names, cell)
	                     : call_tree_name(tree, cell);
}

static struct growing *find_tree(struct reader *reader, struct text metric)
{
	struct buffer *key = &reader->scratch;
	size_t count = reader->keys.count;

	table_join_keys(&reader->table, reader->labels, reader->runs->label_names.count, key);
	struct text labels = buffer_text(key);
	buffer_add(key, metric);
	size_t number = dictionary_add_next(&reader->keys, buffer_text(key));
	if (number == count) {
		struct growing *tree = allocate(1, sizeof *tree);

		*tree = (struct growing){.paths = {&tree->costs.tree, number_name},
		                         .file = reader->table.next_file,
		                         .first_run = UINT64_MAX};
		buffer_set(&tree->costs.labels, (struct text){buffer_text(key).data, labels.size});
		buffer_set(&tree->costs.metric, metric);
		reader->trees =
			grow(reader->trees, &reader->capacity, count + 1, sizeof(struct growing *));
		reader->trees[number] = tree;
	}
	return reader->trees[number];
}

/* Where a tool knows no ranks, its threads stand for them. */
static void add_to_rank(struct reader *reader, struct cost_tree *costs, uint32_t node,
                        struct number value)
{
	struct text rank = cell_or(reader, reader->rank, ""),
		    thread = cell_or(reader, reader->thread, "");

	if (rank.size == 0 && thread.size == 0)
		return;
	buffer_set(&reader->scratch, rank);
	if (thread.size > 0 && (rank.size == 0 || reader->options->keeps_threads)) {
		buffer_add_string(&reader->scratch, rank.size > 0 ? "/" : "");
		buffer_add(&reader->scratch, thread);
	}
	size_t number = dictionary_add_next(&costs->ranks, buffer_text(&reader->scratch));
	if (number == costs->rank_capacity)
		costs->by_rank = grow(costs->by_rank, &costs->rank_capacity, number + 1,
		                      sizeof *costs->by_rank);
	if (number_sign(value) != 0)
		costs_add(&costs->by_rank[number], node, value);
	reader->runs->has_ranks = true;
}

static void read_row(struct reader *reader)
{
	struct table *table = &reader->table;
	struct text metric = cell_or(reader, reader->metric, reader->options->values.items[0]);

	if (reader->options->metric && !text_is(metric, reader->options->metric)) {
		dictionary_add_next(&reader->other_metrics, metric);
		return;
	}
	struct number value = table_number(table, reader->value);
	if (value.kind == NUMBER_INFINITE)
		table_die(table, "an infinite value has no share of a total");
	if (value.kind != NUMBER_FINITE)
		return;
	struct growing *tree = find_tree(reader, metric);
	struct cost_tree *costs = &tree->costs;
	const struct unit *unit = unit_look_up(&reader->units, cell_or(reader, reader->unit, ""));
	uint64_t run;

	if (tree->file != table->next_file && reader->options->group_lists.count == 0)
		table_die(table, "an earlier table has a run with these labels; tell the two apart "
		                 "with an extractor's --label, or add them up with -g");
	if (text_to_unsigned(cell_or(reader, reader->run, ""), &run) && run < tree->first_run)
		tree->first_run = run;
	if (unit != costs->mix.unit) {
		if (!cost_tree_meet(costs, unit))
			table_die(table, "%s", unit_clash(costs->mix.unit, unit, "-g").string);
		value = unit_convert(value, unit, costs->mix.unit);
	}
	uint32_t node = path_reader_find(&tree->paths, table_key(table, reader->path));
	costs_add(&costs->self, node, value);
	if (reader->options->keeps_ranks)
		add_to_rank(reader, costs, node, value);
}

/* The order. */

static void place_labels(struct reader *reader)
{
	size_t width = reader->runs->label_names.count;
	struct axis *axes = allocate(width, sizeof *axes);

	for (size_t i = 0; i < reader->keys.count; i++) {
		struct text cells = dictionary_key(&reader->keys, i);
		uint32_t *places = reader->trees[i]->places = allocate(width, sizeof *places);

		for (size_t column = 0; column < width; column++)
			places[column] = (uint32_t)dictionary_add(&axes[column].cells,
			                                          text_cut(&cells, '\t'));
	}
	for (size_t column = 0; column < width; column++) {
		axis_order(&axes[column], dictionary_key(&reader->runs->label_names, column));
		for (size_t i = 0; i < reader->keys.count; i++)
			reader->trees[i]->places[column] =
				axes[column].ranks[reader->trees[i]->places[column]];
		axis_free(&axes[column]);
	}
	free(axes);
}

/* A run's number keeps the order in which the runs were given, as a history of commits needs. */
static int compare_trees(const void *first, const void *second, void *width)
{
	const struct growing *a = *(struct growing *const *)first,
			     *b = *(struct growing *const *)second;
	struct text metric_a = buffer_text(&a->costs.metric),
		    metric_b = buffer_text(&b->costs.metric);

	if (a->first_run != b->first_run)
		return a->first_run < b->first_run ? -1 : 1;
	for (size_t i = 0; i < *(size_t *)width; i++)
		if (a->places[i] != b->places[i])
			return a->places[i] < b->places[i] ? -1 : 1;
	int order = text_compare(buffer_text(&a->costs.labels), buffer_text(&b->costs.labels));
	if (order == 0)
		order = text_is(metric_b, "time") - text_is(metric_a, "time");
	return order != 0 ? order : cost_tree_compare_names(metric_a, metric_b);
}

static void hand_over(struct reader *reader)
{
	struct runs *runs = reader->runs;

	runs->count = reader->keys.count;
	runs->trees = allocate(runs->count, sizeof *runs->trees);
	if (runs->count > 1) {
		place_labels(reader);
		qsort_r(reader->trees, runs->count, sizeof(struct growing *), compare_trees,
		        &runs->label_names.count);
	}
	for (size_t i = 0; i < runs->count; i++) {
		runs->trees[i] = reader->trees[i]->costs;
		path_reader_free(&reader->trees[i]->paths);
		free(reader->trees[i]->places);
		free(reader->trees[i]);
	}
}

static void read_tables(struct runs *runs, const struct runs_options *options, struct strings files,
                        bool is_base)
{
	struct reader reader = {options, runs};

	*runs = (struct runs){0};
	table_open(&reader.table, &options->reading, files);
	find_columns(&reader, is_base);
	while (table_next(&reader.table))
		read_row(&reader);
	if (reader.keys.count == 0 && reader.other_metrics.count > 0)
		die("%s has no metric %s; it has: %s", is_base ? options->base : "the table",
		    quote(text_of(options->metric)).string,
		    names_list(&reader.other_metrics).string);
	table_close(&reader.table);
	hand_over(&reader);
	dictionary_free(&reader.keys);
	dictionary_free(&reader.other_metrics);
	unit_cache_free(&reader.units);
	buffer_free(&reader.scratch);
	free(reader.trees);
	free(reader.labels);
}

/* A metric has one scale in all runs, so that whoever takes the results can compare them. */
static void agree_on_scales(struct runs *runs)
{
	struct unit_mix *mixes = allocate(runs->count, sizeof *mixes);
	struct dictionary metrics = {0};

	for (size_t i = 0; i < runs->count; i++)
		unit_mix_add(&mixes[dictionary_add(&metrics, buffer_text(&runs->trees[i].metric))],
		             runs->trees[i].mix.unit);
	for (size_t i = 0; i < runs->count; i++) {
		struct cost_tree *tree = &runs->trees[i];
		struct unit_mix mix = mixes[dictionary_find(&metrics, buffer_text(&tree->metric))];

		if (mix.is_mixed && tree->mix.unit)
			cost_tree_meet(tree, mix.unit);
	}
	dictionary_free(&metrics);
	free(mixes);
}

void runs_read(struct runs *runs, struct runs_options *options, struct strings files)
{
	struct runs base;

	options->groups = names_split("--group", &options->group_lists);
	options->values = names_split("--value", &options->value_lists);
	if (options->values.count > 1)
		die_usage("--value takes one column here; tsvmelt makes metrics of several");
	if (options->values.count == 0)
		strings_add(&options->values, "value");
	table_want(&options->reading, "path");
	table_want_all(&options->reading, &options->values);
	read_tables(runs, options, files, false);
	if (options->base) {
		read_tables(&base, options, (struct strings){&options->base, 1}, true);
		runs_pair(runs, &base, options);
		runs_free(&base);
	}
	agree_on_scales(runs);
}

void runs_describe(const struct runs *runs, const struct cost_tree *tree, struct buffer *text)
{
	struct text cells = buffer_text(&tree->labels);

	for (size_t i = 0; i < runs->label_names.count; i++) {
		buffer_add_string(text, i > 0 ? " " : "");
		buffer_add(text, dictionary_key(&runs->label_names, i));
		buffer_add_byte(text, '=');
		buffer_add(text, text_cut(&cells, '\t'));
	}
}

void runs_free(struct runs *runs)
{
	for (size_t i = 0; i < runs->count; i++)
		cost_tree_free(&runs->trees[i]);
	free(runs->trees);
	dictionary_free(&runs->label_names);
}
