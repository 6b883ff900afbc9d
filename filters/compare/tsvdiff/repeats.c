#include "filters/compare/tsvdiff/repeats.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/names.h"

/* A column that was not asked for by name is judged by its first filled cell. */
enum content { ASKED_FOR, UNKNOWN, NUMBERS, TEXT };

struct column {
	size_t index;
	struct text label;
	enum content content;
	bool has_number;
};

struct layout {
	size_t *keys, unit;
	size_t variance, runs; /* perfstat2tsv's columns */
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

/* Any column that is neither a key nor asked for may name the night, unless -x says which. */
static void find_nights(struct repeats *repeats, struct table *table, bool *is_taken)
{
	if (repeats->night_name) {
		size_t column = table_column(table, repeats->night_name);

		if (is_taken[column])
			die_usage("-x has the column %s, which is a key or a value",
			          quote(table_name(table, column)).string);
		nights_consider(repeats->nights, column);
		repeats->nights->is_named = is_taken[column] = true;
		return;
	}
	for (size_t i = 0; i < table->width; i++)
		if (!is_taken[i])
			nights_consider(repeats->nights, i);
}

static void find_spread(const struct repeats *repeats, struct table *table, struct layout *layout)
{
	layout->runs = names_find(&table->names, "repeats");
	layout->variance = TABLE_ABSENT;
	/* Another table's `variance` is something else; `running` marks it as perf's. */
	if (!repeats->is_wide && text_equal_folded(layout->values[0].label, text_of("value")) &&
	    (repeats->runs > 0 || layout->runs != TABLE_ABSENT ||
	     names_find(&table->names, "running") != TABLE_ABSENT))
		layout->variance = names_find(&table->names, "variance");
	if (repeats->runs > 0 && layout->variance == TABLE_ABSENT)
		input_warn(&table->input,
		           "--repeats needs perfstat2tsv's columns 'variance' and 'value'");
}

static struct layout find_layout(struct repeats *repeats, struct table *table)
{
	struct layout layout = {table_columns(table, &repeats->key_names),
	                        names_find(&table->names, "unit")};
	bool *is_taken = allocate(table->width, sizeof *is_taken);

	if (repeats->header.count == 0)
		adopt_header(repeats, table, layout.keys);
	for (size_t i = 0; i < repeats->key_names.count; i++)
		is_taken[layout.keys[i]] = true;
	layout.values = allocate(table->width + repeats->value_names.count, sizeof *layout.values);
	for (size_t i = 0; i < repeats->value_names.count; i++)
		layout.values[layout.value_count++] =
			(struct column){table_column(table, repeats->value_names.items[i]),
		                        dictionary_key(&repeats->value_labels, i), ASKED_FOR};
	for (size_t i = 0; i < layout.value_count; i++)
		is_taken[layout.values[i].index] = true;
	if (repeats->nights)
		find_nights(repeats, table, is_taken);
	for (size_t i = 0; repeats->value_names.count == 0 && i < table->width; i++)
		if (!is_taken[i]) {
			table->chosen[i] = true;
			layout.values[layout.value_count++] =
				(struct column){i, table_name(table, i), UNKNOWN};
		}
	find_spread(repeats, table, &layout);
	free(is_taken);
	return layout;
}

static bool holds_numbers(struct table *table, struct column *column)
{
	struct text cell = table->cells[column->index];
	struct number number;

	if (column->content == ASKED_FOR)
		return true;
	bool is_number = parse_loosely(cell, &number);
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

/* perf prints the standard error of the mean, in percent. */
static void read_spread(struct repeats *repeats, struct table *table, const struct layout *layout,
                        struct reading *reading)
{
	struct number percent;
	uint64_t runs = (uint64_t)repeats->runs;

	if (layout->runs != TABLE_ABSENT)
		text_to_unsigned(table_key(table, layout->runs), &runs);
	if (runs < 2)
		runs = (uint64_t)repeats->runs;
	if (!parse_loosely(table->cells[layout->variance], &percent) ||
	    percent.kind != NUMBER_FINITE)
		return;
	if (runs < 2 || runs > UINT32_MAX) {
		repeats->lacks_runs = true;
		return;
	}
	percent.exponent -= 2;
	reading->runs = (uint32_t)runs;
	reading->error = number_to_double(percent);
}

static void read_cell(struct repeats *repeats, struct table *table, const struct layout *layout,
                      struct column *column)
{
	struct text key_text = buffer_text(&repeats->key), cell = table->cells[column->index];
	struct reading reading = {0};
	bool is_text = false;

	if (!parse_plain(cell, &reading.value)) {
		is_text = !parse_loosely(cell, &reading.value) && !parse_is_out_of_range(cell);
		reading.value = is_text ? (struct number){0} : table_number(table, column->index);
	}
	if (is_text)
		dictionary_add(&repeats->text_keys, key_text);
	column->has_number |= !is_text;
	/* A hole in a wide table is a row that its long form does not have. */
	size_t key = is_text || (repeats->is_wide && !number_present(reading.value))
	                     ? dictionary_find(&repeats->keys, key_text)
	                     : dictionary_add_next(&repeats->keys, key_text);
	if (key == DICTIONARY_ABSENT)
		return;
	if (layout->unit != TABLE_ABSENT)
		check_unit(repeats, table, key, table_key(table, layout->unit));
	if (layout->variance != TABLE_ABSENT)
		read_spread(repeats, table, layout, &reading);
	repeats->take(key, &reading);
}

static void read_row(struct repeats *repeats, struct table *table, const struct layout *layout)
{
	table_join_keys(table, layout->keys, repeats->key_names.count, &repeats->key);
	size_t shared = repeats->key.size;

	if (repeats->nights)
		nights_add(repeats->nights, table, buffer_text(&repeats->key));
	for (size_t i = 0; i < layout->value_count; i++) {
		struct column *column = &layout->values[i];

		if (!holds_numbers(table, column))
			continue;
		repeats->key.size = shared;
		if (repeats->is_wide)
			row_padded_cell(&repeats->key, column->label);
		read_cell(repeats, table, layout, column);
	}
}

static void check_columns(struct repeats *repeats, struct table *table, const struct layout *layout)
{
	bool has_numbers = false;

	for (const struct column *it = layout->values; it < layout->values + layout->value_count;
	     it++) {
		if (it->content == ASKED_FOR && !it->has_number)
			table_die(table, "column %s holds only text, and no number",
			          quote(it->label).string);
		if (it->content == NUMBERS && repeats->nights)
			nights_rule_out(repeats->nights, it->index);
		has_numbers |= it->content != TEXT;
	}
	if (!has_numbers)
		table_die(table, "no column 'value', nor any other of numbers; the header has: %s",
		          names_list(&table->names).string);
}

void repeats_read(struct repeats *repeats, struct table *table)
{
	struct layout layout = find_layout(repeats, table);
	bool has_rows = false;

	for (; table_next(table); has_rows = true)
		read_row(repeats, table, &layout);
	if (has_rows)
		check_columns(repeats, table, &layout);
	free(layout.keys);
	free(layout.values);
}

struct text repeats_row_key(const struct repeats *repeats, size_t key)
{
	struct text cells = dictionary_key(&repeats->keys, key), rest = cells;

	for (size_t i = 0; i < repeats->key_names.count; i++)
		text_cut(&rest, '\t');
	return (struct text){cells.data, cells.size - rest.size};
}
