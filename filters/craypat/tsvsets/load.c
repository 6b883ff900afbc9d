#include "filters/craypat/tsvsets/load.h"

#include "common/base/memory.h"
#include "common/base/report.h"

/* Rows that differ in one of these columns are from different runs. */
static const char *const origin_names[] = {"file", "report", "run"};

struct loader {
	struct sweep *sweep;
	const struct load_options *options;
	struct table table;
	size_t *keys, set, metric, value, kind, unit; /* columns; the last two may be absent */
	struct unit_cache units;
	char converted[FORMAT_SIZE];
	size_t origins[COUNT_OF(origin_names)], origin_count;
	struct dictionary known_origins;
	struct buffer scratch;

	size_t *naming, naming_count; /* all the columns that tell runs apart */
	struct buffer last_names;     /* their cells in the row before */
	size_t last_run;
};

static void open_table(struct loader *loader, struct table_options *reading, struct strings files)
{
	const struct load_options *options = loader->options;

	reading->only_chosen_columns = true;
	table_want_all(reading, &options->keys);
	table_want(reading, options->set);
	table_open(&loader->table, reading, files);
	loader->keys = table_columns(&loader->table, &options->keys);
	loader->set = table_column(&loader->table, options->set);
}

static void close_table(struct loader *loader)
{
	table_close(&loader->table);
	dictionary_free(&loader->known_origins);
	buffer_free(&loader->scratch);
	buffer_free(&loader->last_names);
	unit_cache_free(&loader->units);
	free(loader->keys);
	free(loader->naming);
}

static void add_heading(struct loader *loader, size_t column)
{
	struct text name = table_name(&loader->table, column);

	if (!dictionary_add_new(&loader->sweep->heading, name))
		die_usage("the column %s is named twice by -g and --set", quote(name).string);
}

static void find_columns(struct loader *loader)
{
	struct table *table = &loader->table;

	for (size_t i = 0; i < loader->options->keys.count; i++)
		add_heading(loader, loader->keys[i]);
	add_heading(loader, loader->set);
	loader->metric = table_column(table, "metric");
	loader->value = table_column(table, "value");
	loader->kind = table_find(table, "kind");
	loader->unit = table_find(table, "unit");
	for (size_t i = 0; i < COUNT_OF(origin_names); i++) {
		size_t column = table_find(table, origin_names[i]);

		if (column != TABLE_ABSENT)
			loader->origins[loader->origin_count++] = column;
	}
}

static void list_naming_columns(struct loader *loader)
{
	size_t key_count = loader->options->keys.count;

	loader->naming_count = key_count + 1 + loader->origin_count;
	loader->naming = allocate(loader->naming_count, sizeof *loader->naming);
	memcpy(loader->naming, loader->keys, key_count * sizeof *loader->keys);
	loader->naming[key_count] = loader->set;
	memcpy(loader->naming + key_count + 1, loader->origins,
	       loader->origin_count * sizeof *loader->origins);
}

static size_t add_configuration(struct loader *loader)
{
	table_join_keys(&loader->table, loader->keys, loader->options->keys.count,
	                &loader->scratch);
	return dictionary_add_next(&loader->sweep->configurations, buffer_text(&loader->scratch));
}

static size_t add_set(struct loader *loader)
{
	return dictionary_add_next(&loader->sweep->sets, table_key(&loader->table, loader->set));
}

static struct quoted quote_configuration(struct loader *loader, size_t run)
{
	const struct sweep *sweep = loader->sweep;

	return quote(
		sweep_name_configuration(sweep, sweep->runs[run].configuration, &loader->scratch));
}

static size_t add_run(struct loader *loader)
{
	struct sweep *sweep = loader->sweep;
	size_t count = sweep->run_index.count;
	size_t run = sweep_add_run(sweep, add_configuration(loader), add_set(loader));

	table_join_keys(&loader->table, loader->origins, loader->origin_count, &loader->scratch);
	size_t origin = dictionary_add_next(&loader->known_origins, buffer_text(&loader->scratch));
	if (run == count)
		sweep->runs[run].origin = origin;
	else if (sweep->runs[run].origin != origin)
		table_die(
			&loader->table,
			"two runs have the keys %s and the set %s; add to -g what tells them apart",
			quote_configuration(loader, run).string,
			quote(table_key(&loader->table, loader->set)).string);
	return run;
}

static bool continues_run(const struct loader *loader)
{
	struct text rest = buffer_text(&loader->last_names);

	for (size_t i = 0; i < loader->naming_count; i++) {
		struct text cell = loader->table.cells[loader->naming[i]];

		if (cell.size >= rest.size || rest.data[cell.size] != '\t' ||
		    memcmp(rest.data, cell.data, cell.size) != 0)
			return false;
		rest = text_after(rest, cell.size + 1);
	}
	return true;
}

/* A run's rows are usually together. */
static size_t find_run(struct loader *loader)
{
	if (!continues_run(loader)) {
		loader->last_run = add_run(loader);
		table_join_keys(&loader->table, loader->naming, loader->naming_count,
		                &loader->last_names);
	}
	return loader->last_run;
}

static bool is_among(struct text name, const char *const *names, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (text_equal_folded(name, text_of(names[i])))
			return true;
	return false;
}

/* Without a column `kind`, every metric but the usual times is a counter. */
static size_t add_metric(struct loader *loader)
{
	struct sweep *sweep = loader->sweep;
	const struct strings *wanted = &loader->options->wanted;
	struct text name = table_key(&loader->table, loader->metric);
	size_t count = sweep->metric_names.count, number = sweep_add_metric(sweep, name);
	struct metric *metric = &sweep->metrics[number];

	if (number == count) {
		bool is_time = is_among(name, usual_times, USUAL_TIMES);

		metric->is_wanted = is_time || is_among(name, wanted->items, wanted->count);
		metric->is_counter = !is_time && loader->kind == TABLE_ABSENT;
	}
	if (loader->kind != TABLE_ABSENT &&
	    text_equal_folded(table_key(&loader->table, loader->kind), text_of("counter")))
		metric->is_counter = true;
	return number;
}

/* The row's value, which it has, in the unit of its metric's column. */
static struct text take_value(struct loader *loader, size_t metric)
{
	struct table *table = &loader->table;
	struct unit_mix *mix = &loader->sweep->metrics[metric].mix, before = *mix;
	const struct unit *unit =
		loader->unit == TABLE_ABSENT
			? NULL
			: unit_look_up(&loader->units, table->cells[loader->unit]);

	if (unit == mix->unit)
		return table_key(table, loader->value);
	if (!unit_mix_add(mix, unit))
		table_die(table,
		          "%s comes in %s and in %s, which are units of different kinds; keep one "
		          "with -w",
		          quote(table_key(table, loader->metric)).string,
		          quote(unit_name(mix->unit)).string, quote(unit_name(unit)).string);
	if (!unit_agrees(before.unit, mix->unit))
		sweep_convert(loader->sweep, metric, before.unit);
	if (unit_agrees(unit, mix->unit))
		return table_key(table, loader->value);
	struct number value = unit_to_base(table_number(table, loader->value), unit);
	return text_between(loader->converted, format_number(loader->converted, value));
}

static void add_row(struct loader *loader)
{
	struct table *table = &loader->table;
	struct text name = table_key(table, loader->metric);

	if (name.size == 0)
		table_die(table, "the row has no metric");
	size_t run = find_run(loader), metric = add_metric(loader);
	if (!loader->sweep->metrics[metric].is_counter && !loader->sweep->metrics[metric].is_wanted)
		return;

	bool has_value = parse_find_point(table->cells[loader->value]) > 0 ||
	                 number_present(table_number(table, loader->value));
	if (!sweep_add_reading(loader->sweep, run, metric,
	                       has_value ? take_value(loader, metric) : text_of("")))
		table_die(
			table,
			"%s comes twice for the keys %s and the set %s; add to -g what tells them "
			"apart%s",
			quote(name).string, quote_configuration(loader, run).string,
			quote(table_key(table, loader->set)).string,
			table_find(table, "title") != TABLE_ABSENT ? ", or use pat2tsv --hwpc"
								   : "");
}

void load_runs(struct sweep *sweep, struct load_options *options, struct strings files)
{
	struct loader loader = {sweep, options};

	table_want(&options->table, "metric");
	table_want(&options->table, "value");
	open_table(&loader, &options->table, files);
	find_columns(&loader);
	list_naming_columns(&loader);
	while (table_next(&loader.table))
		add_row(&loader);
	close_table(&loader);
}

void load_plan(struct sweep *sweep, const struct load_options *options, const char *path)
{
	struct loader loader = {sweep, options};
	struct table_options reading = {.skip = -1};

	open_table(&loader, &reading, (struct strings){.items = &path, .count = 1});
	while (table_next(&loader.table)) {
		add_configuration(&loader);
		add_set(&loader);
	}
	close_table(&loader);
	free((void *)reading.wanted.items);
}
