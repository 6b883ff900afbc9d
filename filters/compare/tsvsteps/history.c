#include "filters/compare/tsvsteps/history.h"

#include <math.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/names.h"

/* A column that should not change within a series, unless it is one of -g. */
struct witness {
	const char *name, *advice;
	size_t column; /* TABLE_ABSENT once it has been warned of */
	struct dictionary cells;
	size_t *firsts, capacity; /* for each group, its cell's number plus one */
};

struct reader {
	struct history *history;
	struct table *table;
	struct witness witnesses[2];
	size_t capacity; /* of the series */
	uint64_t infinities;
	struct buffer scratch;
};

static void claim(const struct table *table, bool *is_taken, const size_t *columns, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (is_taken[columns[i]])
			die_usage("column %s is named twice among -g, -x and -v",
			          quote(table_name(table, columns[i])).string);
		is_taken[columns[i]] = true;
	}
}

static void find_columns(struct history *history, struct table *table)
{
	bool *is_taken = allocate(table->width, sizeof *is_taken);

	if (history->group_names.count == 0 && table_find(table, "metric") != TABLE_ABSENT)
		strings_add(&history->group_names, "metric");
	if (history->value_names.count == 0 && table_find(table, "value") != TABLE_ABSENT)
		strings_add(&history->value_names, "value");
	history->group_columns = table_columns(table, &history->group_names);
	history->x_column = table_column(table, history->x_name);
	history->carry_columns = table_columns(table, &history->carry_names);
	size_t *named = table_columns(table, &history->value_names);
	claim(table, is_taken, history->group_columns, history->group_names.count);
	claim(table, is_taken, &history->x_column, 1);
	claim(table, is_taken, named, history->value_names.count);

	history->values = allocate(table->width, sizeof *history->values);
	for (size_t i = 0; i < history->value_names.count; i++)
		history->values[history->value_count++].index = named[i];
	for (size_t i = 0; i < history->carry_names.count; i++)
		is_taken[history->carry_columns[i]] = true;
	for (size_t i = 0; i < table->width; i++) {
		dictionary_add(&history->names, table_name(table, i));
		if (history->value_names.count == 0 && !is_taken[i])
			history->values[history->value_count++].index = i;
		table->chosen[i] |= history->value_names.count == 0;
	}
	history->is_wide = history->value_names.count != 1;
	free(named);
	free(is_taken);
}

static void question(struct witness *witness, struct table *table, size_t group)
{
	if (witness->column == TABLE_ABSENT || table_key(table, witness->column).size == 0)
		return;
	struct text cell = table_key(table, witness->column);
	witness->firsts =
		grow(witness->firsts, &witness->capacity, group + 1, sizeof *witness->firsts);
	if (witness->firsts[group] == 0)
		witness->firsts[group] = dictionary_add(&witness->cells, cell) + 1;
	struct text first = dictionary_key(&witness->cells, witness->firsts[group] - 1);
	if (text_equal(first, cell))
		return;
	input_warn(&table->input, "the %s changes from %s to %s within a series; %s", witness->name,
	           quote(first).string, quote(cell).string, witness->advice);
	witness->column = TABLE_ABSENT;
}

static size_t find_group(struct reader *reader)
{
	struct history *history = reader->history;
	size_t group = 0;

	for (size_t i = 0; i < history->group_names.count; i++)
		groups_set_key(&history->groups, i,
		               table_key(reader->table, history->group_columns[i]));
	if (history->group_names.count > 0)
		group = groups_find(&history->groups);
	while (history->count < (group + 1) * history->value_count) {
		history->series = grow(history->series, &reader->capacity, history->count + 1,
		                       sizeof *history->series);
		history->series[history->count] =
			(struct series){group, history->count % history->value_count};
		history->count++;
	}
	return group;
}

static double read_value(struct reader *reader, struct value_column *column)
{
	if (reader->history->value_names.count == 0 &&
	    !parse_loosely(reader->table->cells[column->index], &(struct number){0})) {
		column->texts++;
		return NAN;
	}
	double value = number_to_double(table_number(reader->table, column->index));
	column->numbers += isnan(value) == 0;
	reader->infinities += isinf(value) != 0;
	return isinf(value) ? (double)NAN : value;
}

static uint32_t keep_cells(struct reader *reader)
{
	struct history *history = reader->history;
	const struct table *table = reader->table;

	if (history->keeps_rows) {
		for (size_t i = 0; i < table->width; i++)
			row_padded_cell(&history->rows, table->cells[i]);
		row_end(&history->rows);
		return (uint32_t)history->row_count;
	}
	if (history->carry_names.count == 0)
		return 0;
	table_join_keys(table, history->carry_columns, history->carry_names.count,
	                &reader->scratch);
	return (uint32_t)dictionary_add_next(&history->carried, buffer_text(&reader->scratch));
}

static void read_row(struct reader *reader)
{
	struct history *history = reader->history;
	struct text x = table_key(reader->table, history->x_column);
	size_t group = find_group(reader);

	if (x.size == 0)
		table_die(reader->table, "the row has no %s, so it has no place in the history",
		          quote(text_of(history->x_name)).string);
	if (history->row_count == UINT32_MAX)
		table_die(reader->table, "more than %zu rows", history->row_count);
	for (size_t i = 0; i < COUNT_OF(reader->witnesses); i++)
		question(&reader->witnesses[i], reader->table, group);
	struct sample sample = {.x = (uint32_t)dictionary_add_next(&history->axis.cells, x),
	                        .row = keep_cells(reader)};
	for (size_t i = 0; i < history->value_count; i++) {
		struct series *series = &history->series[group * history->value_count + i];

		sample.value = read_value(reader, &history->values[i]);
		if (history->values[i].texts > 0)
			continue;
		if (series->count == series->capacity)
			series->samples = grow(series->samples, &series->capacity,
			                       series->count + 1, sizeof sample);
		series->samples[series->count++] = sample;
	}
	history->row_count++;
}

static void drop_text_columns(struct history *history)
{
	size_t kept = 0;

	for (size_t i = 0; i < history->value_count; i++) {
		const struct value_column *column = &history->values[i];

		if (column->texts > 0 && column->numbers >= column->texts)
			warn("column %s has text among its numbers, and is left out; -v shows "
			     "where",
			     quote(dictionary_key(&history->names, column->index)).string);
	}
	for (size_t i = 0; i < history->count; i++)
		if (history->values[history->series[i].column].texts == 0)
			history->series[kept++] = history->series[i];
		else
			free(history->series[i].samples);
	history->count = kept;
	if (kept == 0 && history->row_count > 0)
		die("no column 'value', nor any other of numbers; the header has: %s",
		    names_list(&history->names).string);
}

void history_read(struct history *history, struct table *table)
{
	struct reader reader = {
		history, table,
		.witnesses = {{"metric", "add it to -g"}, {"unit", "none is converted"}}};

	find_columns(history, table);
	groups_init(&history->groups, history->group_names.count);
	for (struct witness *it = reader.witnesses; it < reader.witnesses + 2; it++)
		it->column = names_find(&table->names, it->name);
	while (table_next(table))
		read_row(&reader);
	for (struct witness *it = reader.witnesses; it < reader.witnesses + 2; it++) {
		dictionary_free(&it->cells);
		free(it->firsts);
	}
	buffer_free(&reader.scratch);
	if (reader.infinities > 0)
		warn("left out %ju infinite value%s", (uintmax_t)reader.infinities,
		     reader.infinities == 1 ? "" : "s");
	drop_text_columns(history);
	axis_order(&history->axis, history->x_name);
}

void header_add(struct dictionary *header, struct text name)
{
	if (!dictionary_add_new(header, name))
		die("the column %s has the name of a result; copy it to another with tsvcalc",
		    quote(name).string);
}

void header_add_metric(struct dictionary *header)
{
	if (!dictionary_add_new(header, text_of("metric")))
		header_add(header, text_of("column"));
}

void history_add_key_names(const struct history *history, struct dictionary *header)
{
	for (size_t i = 0; i < history->group_names.count; i++)
		header_add(header, dictionary_key(&history->names, history->group_columns[i]));
	if (history->is_wide)
		header_add_metric(header);
}

static struct text value_name(const struct history *history, const struct series *series)
{
	return dictionary_key(&history->names, history->values[series->column].index);
}

void history_add_keys(const struct history *history, const struct series *series,
                      struct buffer *row)
{
	for (size_t i = 0; i < history->group_names.count; i++)
		row_cell(row, groups_key(&history->groups, series->group, i));
	if (history->is_wide)
		row_cell(row, value_name(history, series));
}

struct text history_series_name(const struct history *history, const struct series *series)
{
	static struct buffer name;

	name.size = 0;
	history_add_keys(history, series, &name);
	for (size_t i = 0; i < name.size; i++)
		if (name.data[i] == '\t')
			name.data[i] = ' ';
	struct text keys = text_trim(buffer_text(&name));
	return keys.size > 0 ? keys : value_name(history, series);
}
