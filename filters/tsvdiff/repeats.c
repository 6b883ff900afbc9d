#include "filters/tsvdiff/repeats.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/names.h"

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

static void adopt_header(struct repeats *repeats, struct table *table, const size_t *keys)
{
	if (repeats->value_names.count == 0 && table_find(table, "value") != TABLE_ABSENT)
		strings_add(&repeats->value_names, "value");
	for (size_t i = 0; i < repeats->value_names.count; i++) {
		struct text name =
			table_name(table, table_column(table, repeats->value_names.items[i]));

		if (!dictionary_add_new(&repeats->value_labels, name))
			die_usage("--value has the column %s twice", quote(name).string);
	}
	for (size_t i = 0; i < repeats->key_names.count; i++)
		if (!dictionary_add_new(&repeats->header, table_name(table, keys[i])))
			die_usage("--key has the column %s twice",
			          quote(table_name(table, keys[i])).string);
	repeats->is_wide = repeats->value_names.count != 1 || repeats->key_names.count == 0;
	if (repeats->is_wide && !dictionary_add_new(&repeats->header, text_of("metric")) &&
	    !dictionary_add_new(&repeats->header, text_of("column")))
		die_usage("with the keys 'metric' and 'column', give one --value");
}

static struct layout find_layout(struct repeats *repeats, struct table *table)
{
	struct layout layout = {table_columns(table, &repeats->key_names),
	                        names_find(&table->names, "unit")};
	bool *is_key = allocate(table->width, sizeof *is_key);

	if (repeats->header.count == 0)
		adopt_header(repeats, table, layout.keys);
	for (size_t i = 0; i < repeats->key_names.count; i++)
		is_key[layout.keys[i]] = true;
	layout.values = allocate(table->width + repeats->value_names.count, sizeof *layout.values);
	for (size_t i = 0; i < repeats->value_names.count; i++)
		layout.values[layout.value_count++] =
			(struct column){table_column(table, repeats->value_names.items[i]),
		                        dictionary_key(&repeats->value_labels, i), ASKED_FOR};
	for (size_t i = 0; repeats->value_names.count == 0 && i < table->width; i++)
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

static void check_unit(struct repeats *repeats, struct table *table, size_t key, struct text unit)
{
	if (unit.size == 0 || repeats->units_differ)
		return;
	repeats->key_units = grow(repeats->key_units, &repeats->unit_capacity, key + 1,
	                          sizeof *repeats->key_units);
	size_t *known = &repeats->key_units[key];
	if (*known == 0)
		*known = dictionary_add(&repeats->units, unit) + 1;
	struct text first = dictionary_key(&repeats->units, *known - 1);
	repeats->units_differ = !text_equal(first, unit);
	if (repeats->units_differ)
		input_warn(&table->input, "the unit of %s changes from %s to %s; none is converted",
		           quote(repeats_key_name(repeats, key)).string, quote(first).string,
		           quote(unit).string);
}

static void read_row(struct repeats *repeats, struct table *table, const struct layout *layout)
{
	table_join_keys(table, layout->keys, repeats->key_names.count, &repeats->key);
	size_t shared = repeats->key.size;

	for (size_t i = 0; i < layout->value_count; i++) {
		struct column *column = &layout->values[i];

		if (!holds_numbers(table, column))
			continue;
		struct number value = table_number(table, column->index);
		repeats->key.size = shared;
		if (repeats->is_wide)
			row_padded_cell(&repeats->key, column->label);
		/* A hole in a wide table is a row that its long form does not have. */
		size_t key =
			repeats->is_wide && !number_present(value)
				? dictionary_find(&repeats->keys, buffer_text(&repeats->key))
				: dictionary_add_next(&repeats->keys, buffer_text(&repeats->key));
		if (key == DICTIONARY_ABSENT)
			continue;
		if (layout->unit != TABLE_ABSENT)
			check_unit(repeats, table, key, table_key(table, layout->unit));
		repeats->take(key, value);
	}
}

void repeats_read(struct repeats *repeats, struct table *table)
{
	struct layout layout = find_layout(repeats, table);
	bool has_rows = false, has_numbers = false;

	for (; table_next(table); has_rows = true)
		read_row(repeats, table, &layout);
	for (size_t i = 0; i < layout.value_count; i++)
		has_numbers |= layout.values[i].content != TEXT;
	if (has_rows && !has_numbers)
		table_die(table, "no column 'value', nor any other of numbers; the header has: %s",
		          names_list(&table->names).string);
	free(layout.keys);
	free(layout.values);
}
