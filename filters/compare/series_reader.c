/* The rows of one table, as measurements; series.h has the contract. */
#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/key_finder.h"
#include "common/table/unit_column.h"
#include "filters/compare/directives.h"
#include "filters/compare/totals.h"

enum { FEW_WORDS = 3 }; /* a failed run is marked with one of a few words; names are many */

/* One of this table's columns of values. */
struct field {
	size_t index, column;    /* in the table, and in the set */
	size_t unit_index;       /* or TABLE_ABSENT */
	const struct unit *unit; /* that its name gives */
	bool is_added;
	uint64_t numbers, texts; /* that the column had before this table */
};

struct series_reader {
	struct series_set *set;
	struct table *table;
	size_t *keys, metric;
	struct field *fields;
	size_t field_count;
	bool has_rows, checks_metric;
	struct totals totals;
	struct buffer key;
	struct key_finder finder;
	struct dictionary metrics;
	struct unit_cache units;
};

static void take_column(const struct series_reader *reader, bool *is_taken, size_t column)
{
	if (is_taken[column])
		die_usage("column %s is named twice among %s, -x and -v",
		          quote(table_name(reader->table, column)).string, reader->set->key_option);
	is_taken[column] = true;
}

static void adopt_header(struct series_reader *reader)
{
	struct series_set *set = reader->set;
	const char *usual = totals_usual_column(&reader->totals);

	if (set->value_names.count == 0 && table_find(reader->table, "value") != TABLE_ABSENT)
		usual = "value";
	if (set->value_names.count == 0 && usual)
		strings_add(&set->value_names, usual);
	set->is_guessed = set->value_names.count == 0;
	set->is_wide = set->value_names.count != 1 ||
	               (set->names_lone_column && set->key_names.count == 0);
	for (size_t i = 0; i < set->key_names.count; i++)
		header_add(&set->header, table_name(reader->table, reader->keys[i]));
	if (set->is_wide)
		header_add_metric(&set->header);
}

static void add_field(struct series_reader *reader, size_t index, size_t column)
{
	struct series_set *set = reader->set;
	const struct dictionary *names = &reader->table->names;
	struct text name = dictionary_key(names, index);
	struct field field = {index, column, unit_column_of(names, index), unit_in_name(name),
	                      totals_cover(&reader->totals, name)};

	if (text_is(name, "seconds") || text_is(name, "bytes"))
		field.unit = unit_of(text_of(text_is(name, "bytes") ? "B" : "s"));
	if (field.unit_index != TABLE_ABSENT)
		reader->table->chosen[field.unit_index] = true;
	reader->table->chosen[index] = true;
	set->columns = grow(set->columns, &set->column_capacity, column + 1, sizeof *set->columns);
	field.numbers = set->columns[column].numbers;
	field.texts = set->columns[column].texts;
	reader->fields[reader->field_count++] = field;
}

static void find_fields(struct series_reader *reader, bool *is_taken)
{
	struct series_set *set = reader->set;
	struct table *table = reader->table;

	reader->fields = allocate(table->width, sizeof *reader->fields);
	for (size_t i = 0; i < set->value_names.count; i++) {
		size_t index = table_column(table, set->value_names.items[i]);

		take_column(reader, is_taken, index);
		if (i == set->column_names.count)
			dictionary_add(&set->column_names, table_name(table, index));
		add_field(reader, index, i);
	}
	for (size_t i = 0; i < set->label_names.count; i++)
		is_taken[table_column(table, set->label_names.items[i])] = true;
	for (size_t i = 0; set->is_guessed && i < table->width; i++)
		if (!is_taken[i])
			add_field(reader, i,
			          dictionary_add(&set->column_names, table_name(table, i)));
}

struct series_reader *series_open(struct series_set *set, struct table *table, bool *is_taken)
{
	struct series_reader *reader = allocate(1, sizeof *reader);

	*reader = (struct series_reader){set, table, table_columns(table, &set->key_names),
	                                 names_find(&table->names, "metric"),
	                                 .totals = totals_open(table)};
	for (size_t i = 0; i < set->key_names.count; i++)
		take_column(reader, is_taken, reader->keys[i]);
	reader->checks_metric = reader->metric != TABLE_ABSENT && !is_taken[reader->metric];
	if (!set->columns)
		adopt_header(reader);
	find_fields(reader, is_taken);
	directives_bind(set, table);
	reader->finder = (struct key_finder){table, reader->keys, set->key_names.count, &set->keys};
	for (size_t i = 0; i < set->keys.count; i++)
		set->series[i].metric = 0;
	return reader;
}

bool series_adds_rows(const struct series_reader *reader)
{
	return reader->totals.shape != NULL;
}

bool column_holds_names(const struct series_set *set, size_t column)
{
	const struct value_column *it = &set->columns[column];

	return set->is_guessed && it->texts > it->numbers &&
	       (it->numbers == 0 || it->words.count > FEW_WORDS);
}

/* A cell that is more than plain digits. */
static void read_odd_cell(struct table *table, size_t index, struct value_column *column,
                          struct measurement *measurement)
{
	struct text cell = table->cells[index];
	bool is_number = parse_loosely(cell, &measurement->value);

	/* Among commits, 1e23456 is no number that has grown too large. */
	if (is_number || (column->words.count <= FEW_WORDS && parse_is_out_of_range(cell))) {
		measurement->value = table_number(table, index);
		column->numbers += number_present(measurement->value);
		return;
	}
	measurement->value = (struct number){0};
	measurement->is_text = true;
	if (column->texts++ == 0)
		column->first_text = string_format("%s:%zu: %s", table->input.name,
		                                   (size_t)table->input.line, quote(cell).string);
	if (column->words.count <= FEW_WORDS)
		dictionary_add_next(&column->words, cell);
}

/* A hole in a wide table is a row that its long form does not have, so it starts no series. */
static size_t find_series(struct series_reader *reader, const struct field *field, bool is_hole)
{
	struct series_set *set = reader->set;
	size_t count = set->keys.count;

	if (set->is_wide)
		row_padded_cell(&reader->key, dictionary_key(&set->column_names, field->column));
	if (set->is_wide && is_hole)
		return dictionary_find(&set->keys, buffer_text(&reader->key));
	if (dictionary_guess(&set->keys, buffer_text(&reader->key)))
		return set->keys.last;
	size_t series = set->is_wide ? DICTIONARY_ABSENT : key_finder_find(&reader->finder);
	if (series == DICTIONARY_ABSENT)
		series = dictionary_learn(&set->keys, buffer_text(&reader->key));
	set->keys.last = (uint32_t)series;
	if (series == count) {
		set->series = grow(set->series, &set->capacity, count + 1, sizeof *set->series);
		set->series[series].column = (uint32_t)field->column;
		if (reader->metric != TABLE_ABSENT && !set->is_wide)
			set->series[series].named = unit_direction(
				unit_in_name(table_key(reader->table, reader->metric)));
		directives_apply(set, series, reader->table);
	}
	return series;
}

static void check_metric(struct series_reader *reader, size_t series)
{
	struct text cell = table_key(reader->table, reader->metric);
	uint32_t *first = &reader->set->series[series].metric;

	if (*first == 0 && cell.size > 0)
		*first = (uint32_t)dictionary_add(&reader->metrics, cell) + 1;
	if (cell.size > 0 && !text_equal(cell, dictionary_key(&reader->metrics, *first - 1)))
		table_die(reader->table, "the metric of %s changes from %s to %s; add metric to %s",
		          quote(series_name(reader->set, series)).string,
		          quote(dictionary_key(&reader->metrics, *first - 1)).string,
		          quote(cell).string, reader->set->key_option);
}

/* Brings a value to the unit of its series, which becomes the base once two scales have met. */
static void convert(struct series_reader *reader, size_t series, const struct unit *unit,
                    struct number *value)
{
	struct series_set *set = reader->set;
	struct unit_mix *mix = &set->series[series].mix, before = *mix;

	if (unit == before.unit || !unit)
		return;
	if (!unit_mix_add(mix, unit))
		table_die(reader->table, "%s: %s", quote(series_name(set, series)).string,
		          unit_clash(before.unit, unit, set->key_option).string);
	if (mix->is_mixed && !before.is_mixed) {
		set->rescale(set->owner, series, before.unit);
		for (struct total *it = reader->totals.items;
		     it && it < reader->totals.items + reader->totals.count; it++)
			if (it->series == series)
				it->measurement.value =
					unit_to_base(it->measurement.value, before.unit);
	}
	if (mix->is_mixed)
		*value = unit_to_base(*value, unit);
}

static void read_field(struct series_reader *reader, const struct field *field,
                       struct position position)
{
	struct series_set *set = reader->set;
	struct measurement measurement = {.position = position};

	if (parse_plain(reader->table->cells[field->index], &measurement.value))
		set->columns[field->column].numbers++;
	else
		read_odd_cell(reader->table, field->index, &set->columns[field->column],
		              &measurement);
	bool is_number = number_present(measurement.value);
	size_t series = find_series(reader, field, !is_number && !measurement.is_text);
	if (series == DICTIONARY_ABSENT)
		return;
	set->series[series].has_number |= is_number;
	set->series[series].has_text |= measurement.is_text;
	if (reader->checks_metric && is_number)
		check_metric(reader, series);
	if (is_number && field->unit_index != TABLE_ABSENT)
		convert(reader, series,
		        unit_look_up(&reader->units, table_key(reader->table, field->unit_index)),
		        &measurement.value);
	else if (is_number)
		convert(reader, series, field->unit, &measurement.value);
	if (!field->is_added)
		set->take(set->owner, series, &measurement);
	else if (!totals_add(&reader->totals, series, &measurement) && set->takes_every_row)
		set->take(set->owner, series, &(struct measurement){.position = position});
}

void series_read_row(struct series_reader *reader, struct position position)
{
	table_join_keys(reader->table, reader->keys, reader->set->key_names.count, &reader->key);
	size_t shared = reader->key.size;

	reader->has_rows = true;
	if (reader->totals.shape)
		totals_find_run(&reader->totals, reader->table, position.night);
	for (size_t i = 0; i < reader->field_count; i++) {
		reader->key.size = shared;
		read_field(reader, &reader->fields[i], position);
	}
}

static void check_columns(const struct series_reader *reader)
{
	const struct series_set *set = reader->set;
	bool has_values = false;

	for (size_t i = 0; i < reader->field_count; i++)
		has_values |= !column_holds_names(set, reader->fields[i].column);
	if (!has_values)
		table_die(reader->table,
		          "no column 'value', nor any other of numbers; the header has: %s",
		          names_list(&reader->table->names).string);
	for (size_t i = 0; i < set->value_names.count; i++)
		if (set->columns[i].numbers == reader->fields[i].numbers &&
		    set->columns[i].texts > reader->fields[i].texts)
			table_die(reader->table, "column %s holds only text, and no number",
			          quote(dictionary_key(&set->column_names, i)).string);
}

void series_close(struct series_reader *reader)
{
	if (reader->has_rows)
		check_columns(reader);
	for (size_t i = 0; i < reader->totals.count; i++)
		reader->set->take(reader->set->owner, reader->totals.items[i].series,
		                  &reader->totals.items[i].measurement);
	totals_close(&reader->totals);
	buffer_free(&reader->key);
	key_finder_free(&reader->finder);
	dictionary_free(&reader->metrics);
	unit_cache_free(&reader->units);
	free(reader->keys);
	free(reader->fields);
	free(reader);
}
