#include "filters/tsvdiff/samples.h"

#include "common/memory.h"
#include "common/names.h"
#include "common/report.h"

/* A column that was not asked for by name is judged by its first filled cell. */
enum content { ASKED_FOR, UNKNOWN, NUMBERS, TEXT };

struct column {
	size_t index;
	struct text label;
	enum content content;
};

struct layout {
	size_t *keys, unit;
	struct column *values;
	size_t value_count;
};

static void adopt_header(struct samples *samples, struct table *table, const size_t *keys)
{
	if (samples->value_names.count == 0 && table_find(table, "value") != TABLE_ABSENT)
		strings_add(&samples->value_names, "value");
	for (size_t i = 0; i < samples->value_names.count; i++) {
		struct text name =
			table_name(table, table_column(table, samples->value_names.items[i]));

		if (!dictionary_add_new(&samples->value_labels, name))
			die_usage("--value has the column %s twice", quote(name).string);
	}
	for (size_t i = 0; i < samples->key_names.count; i++)
		if (!dictionary_add_new(&samples->header, table_name(table, keys[i])))
			die_usage("--key has the column %s twice",
			          quote(table_name(table, keys[i])).string);
	samples->is_wide = samples->value_names.count != 1 || samples->key_names.count == 0;
	if (samples->is_wide && !dictionary_add_new(&samples->header, text_of("metric")) &&
	    !dictionary_add_new(&samples->header, text_of("column")))
		die_usage("with the keys 'metric' and 'column', give one --value");
}

static struct layout find_layout(struct samples *samples, struct table *table)
{
	struct layout layout = {table_columns(table, &samples->key_names),
	                        names_find(&table->names, "unit")};
	bool *is_key = allocate(table->width, sizeof *is_key);

	if (samples->header.count == 0)
		adopt_header(samples, table, layout.keys);
	for (size_t i = 0; i < samples->key_names.count; i++)
		is_key[layout.keys[i]] = true;
	layout.values = allocate(table->width + samples->value_names.count, sizeof *layout.values);
	for (size_t i = 0; i < samples->value_names.count; i++)
		layout.values[layout.value_count++] =
			(struct column){table_column(table, samples->value_names.items[i]),
		                        dictionary_key(&samples->value_labels, i), ASKED_FOR};
	for (size_t i = 0; samples->value_names.count == 0 && i < table->width; i++)
		if (!is_key[i]) {
			table->chosen[i] = true;
			layout.values[layout.value_count++] =
				(struct column){i, table_name(table, i), UNKNOWN};
		}
	free(is_key);
	return layout;
}

/* 1,5 counts as a number here, so that reading it asks for --decimal-comma. */
static bool holds_numbers(struct table *table, struct column *column)
{
	struct text cell = table->cells[column->index];
	struct number number;

	if (column->content == ASKED_FOR)
		return true;
	bool is_number = parse_plain(cell, &number) || parse_number(cell, '.', &number) ||
	                 parse_number(cell, ',', &number);
	enum content content = is_number ? NUMBERS : TEXT;
	if (is_number && number.kind == NUMBER_MISSING)
		return column->content == NUMBERS;
	if (column->content != UNKNOWN && column->content != content)
		table_die(table,
		          "with %s, column %s has both text and numbers; name the columns to "
		          "compare with --value",
		          quote(cell).string, quote(column->label).string);
	column->content = content;
	return is_number;
}

static void check_unit(struct samples *samples, struct table *table, size_t key, struct text unit)
{
	if (unit.size == 0 || samples->units_differ)
		return;
	samples->key_units = grow(samples->key_units, &samples->unit_capacity, key + 1,
	                          sizeof *samples->key_units);
	size_t *known = &samples->key_units[key];
	if (*known == 0)
		*known = dictionary_add(&samples->units, unit) + 1;
	struct text first = dictionary_key(&samples->units, *known - 1);
	samples->units_differ = !text_equal(first, unit);
	if (samples->units_differ)
		input_warn(&table->input, "the unit of %s changes from %s to %s; none is converted",
		           quote(samples_key_name(samples, key)).string, quote(first).string,
		           quote(unit).string);
}

static void read_row(struct samples *samples, struct table *table, const struct layout *layout)
{
	table_join_keys(table, layout->keys, samples->key_names.count, &samples->key);
	size_t shared = samples->key.size;

	for (size_t i = 0; i < layout->value_count; i++) {
		struct column *column = &layout->values[i];

		if (!holds_numbers(table, column))
			continue;
		struct number value = table_number(table, column->index);
		samples->key.size = shared;
		if (samples->is_wide)
			row_padded_cell(&samples->key, column->label);
		/* A hole in a wide table is a row that its long form does not have. */
		size_t key =
			samples->is_wide && !number_present(value)
				? dictionary_find(&samples->keys, buffer_text(&samples->key))
				: dictionary_add_next(&samples->keys, buffer_text(&samples->key));
		if (key == DICTIONARY_ABSENT)
			continue;
		if (layout->unit != TABLE_ABSENT)
			check_unit(samples, table, key, table_key(table, layout->unit));
		samples->take(key, value);
	}
}

void samples_read(struct samples *samples, struct table *table)
{
	struct layout layout = find_layout(samples, table);
	bool has_rows = false, has_numbers = false;

	for (; table_next(table); has_rows = true)
		read_row(samples, table, &layout);
	for (size_t i = 0; i < layout.value_count; i++)
		has_numbers |= layout.values[i].content != TEXT;
	if (has_rows && !has_numbers)
		table_die(table, "no column 'value', nor any other of numbers; the header has: %s",
		          names_list(&table->names).string);
	free(layout.keys);
	free(layout.values);
}
