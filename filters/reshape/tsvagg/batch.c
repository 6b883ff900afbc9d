#include "filters/reshape/tsvagg/batch.h"

#include "common/base/memory.h"
#include "filters/reshape/tsvagg/unit_states.h"

enum { REST = 16 }; /* see batch.h */

struct batch *batch_new(const struct query *query)
{
	struct batch *batch =
		allocate(1, sizeof *batch + query->field_count * sizeof *batch->fields);

	batch->query = query;
	batch->keys = allocate(query->field_count, sizeof *batch->keys);
	for (size_t i = 0; i < query->field_count; i++)
		batch->keys[i] = batch->fields[i].keys.rows;
	return batch;
}

void batch_free(struct batch *batch)
{
	for (size_t i = 0; i < batch->query->field_count; i++) {
		dictionary_free(&batch->fields[i].units.names);
		free((void *)batch->fields[i].units.units);
		free(batch->fields[i].units.of_groups);
	}
	free((void *)batch->keys);
	free(batch);
}

bool batch_read(struct batch *batch, struct table *table, size_t most)
{
	batch->run = table_read_run(table, most);
	batch->row = batch->run.count == 0 ? table->cells : NULL;
	batch->count = batch->row ? table_read_row(table) : batch->run.count;
	return batch->count > 0;
}

/* Not with CRLF, where the quick loops would stop at each cell of the last column. */
static bool is_quick(const struct table_run *run, size_t column)
{
	return run->count > 0 && column_is_quick() &&
	       text_end(table_run_cell(run, 0, column)) == run->block + run->marks[column];
}

/* The keys are trimmed, so a cell that equals the guess needs no trimming. */
static inline uint32_t number_key(struct dictionary *keys, struct text cell)
{
	return dictionary_guess(keys, cell) ? keys->last
	                                    : (uint32_t)dictionary_learn(keys, text_trim(cell));
}

/* Numbers the keys for as long as they come in their usual order, and returns how many it did. */
static size_t guess_keys(const struct table_run *run, size_t column, struct dictionary *keys,
                         uint32_t *numbers)
{
	enum { MOST_MISSES = 4, ROWS_A_MISS = 6 };
	const bool quick = is_quick(run, column);
	size_t row = 0;

	for (size_t misses = 0; misses < MOST_MISSES + row / ROWS_A_MISS && row < run->count;
	     row++) {
		if (quick &&
		    (row = column_guess_keys(run, column, row, keys, numbers)) == run->count)
			break;
		struct text cell = table_run_cell(run, row, column);
		if (!dictionary_guess(keys, cell)) {
			dictionary_learn(keys, text_trim(cell));
			misses++;
		}
		numbers[row] = keys->last;
	}
	return row;
}

static void look_up_keys(const struct table_run run, size_t column, size_t first,
                         struct dictionary *keys, uint32_t *numbers)
{
	struct text cells[BATCH_ROWS];

	for (size_t row = first; row < run.count; row++)
		cells[row] = table_run_cell(&run, row, column);
	if (!dictionary_find_many(keys, cells + first, run.count - first, numbers + first))
		for (size_t row = first; row < run.count; row++)
			if (numbers[row] == DICTIONARY_NONE)
				numbers[row] =
					(uint32_t)dictionary_add(keys, text_trim(cells[row]));
}

/* Keys in no order defeat the guess, so it rests for some batches after it has failed at once. */
__attribute__((flatten)) static const uint32_t *number_column(const struct batch *batch,
                                                              size_t column,
                                                              struct dictionary *keys,
                                                              struct key_numbers *numbers)
{
	enum { FEW_ROWS = 8 };
	const struct table_run *run = &batch->run;
	size_t known = keys->count, row = 0;
	bool guesses = numbers->resting == 0;

	if (batch->row)
		numbers->rows[0] = number_key(keys, batch->row[column]);
	else if (guesses)
		row = guess_keys(run, column, keys, numbers->rows);
	else
		numbers->resting--;
	if (row == run->count)
		return numbers->rows;
	look_up_keys(*run, column, row, keys, numbers->rows);
	if (guesses || keys->count > known)
		dictionary_learn_order(keys, numbers->rows + row, run->count - row);
	if (guesses && row < FEW_ROWS)
		numbers->resting = REST;
	return numbers->rows;
}

const uint32_t *batch_number_keys(struct batch *batch, size_t field, struct dictionary *keys)
{
	return number_column(batch, batch->query->fields[field].column, keys,
	                     &batch->fields[field].keys);
}

const uint32_t *batch_number_units(struct batch *batch, size_t field, struct dictionary *names)
{
	return number_column(batch, batch->query->fields[field].unit_column, names,
	                     &batch->fields[field].keys);
}

void batch_find_groups(struct batch *batch, struct groups *groups)
{
	for (size_t field = 0; field < groups->width; field++)
		batch_number_keys(batch, field, &groups->columns[field]);
	groups_find_many(groups, batch->keys, batch->count, batch->groups);
}

/* Fills a row's digits and scale from its whole value. */
static void set_narrow(struct values *values, size_t row)
{
	values->digits[row] = (int64_t)values->whole[row].number.digits;
	values->scales[row] = scale_of(values->whole[row].number);
}

static bool read_signed(struct text cell, struct values *values, size_t row)
{
	struct value *value = &values->whole[row];
	struct text digits = cell;
	bool is_negative = cell.data[0] == '-' && text_take(&digits, "-");

	value->cell = cell;
	value->missing = !parse_plain(digits, &value->number);
	if (value->missing) {
		values->scales[row] = 0;
		return false;
	}
	if (is_negative)
		value->number = number_negate(value->number);
	set_narrow(values, row);
	return true;
}

static bool read_integers(const struct table_run *run, size_t column, struct batch_field *field)
{
	if (field->resting > 0) {
		field->resting--;
		return false;
	}
	if (column_read_integers(run, column, &field->values))
		return true;
	field->resting = REST;
	return false;
}

/* Reads the plain numbers, and marks the other cells as missing for now. True if there are none. */
__attribute__((flatten)) static bool read_plain(const struct table_run *run, size_t column,
                                                struct batch_field *field)
{
	struct values *values = &field->values;
	bool all = run->count > 0, quick = is_quick(run, column), was_short = true;

	values->are_integers = quick && run->count > 1 && read_integers(run, column, field);
	for (size_t row = 0; row < run->count && !values->are_integers; row++) {
		if (quick && was_short &&
		    (row = column_read_numbers(run, column, row, values)) == run->count)
			break;
		all &= read_signed(table_run_cell(run, row, column), values, row);
		was_short = values->whole[row].cell.size <= SCAN_SHORT_WIDTH;
	}
	return all;
}

static void make_whole(const struct table_run *run, size_t column, struct values *values)
{
	for (size_t row = 0; row < run->count; row++)
		if (values->scales[row] != 0) {
			struct value *value = &values->whole[row];

			value->number = number_finite(values->digits[row],
			                              values->scales[row] - SCALE_BIAS);
			value->cell = table_run_cell(run, row, column);
			value->missing = false;
		}
}

static bool is_nan(struct text cell)
{
	struct number number;

	return cell.size <= strlen("-nan") && (text_end(cell)[-1] | ' ') == 'n' &&
	       parse_number(cell, '.', &number) && number.kind == NUMBER_NAN;
}

static bool read_value(struct table *table, const struct field *field, struct text cell,
                       struct values *values, size_t row)
{
	struct value *value = &values->whole[row];

	value->cell = text_trim(cell);
	if (!field->numeric) {
		value->missing = value->cell.size == 0 || is_nan(value->cell);
		table->nan_count += value->missing && value->cell.size > 0;
		return true;
	}
	table->cells[field->column] = cell;
	bool read = table_read_number(table, field->column, &value->number);
	value->missing = value->number.kind == NUMBER_MISSING;
	set_narrow(values, row);
	return read;
}

/* A row at a time, so that the first fault is the one that is reported. */
static bool read_the_rest(struct batch *batch, struct table *table)
{
	const struct query *query = batch->query;

	table->input.line -= batch->count;
	for (size_t row = 0; row < batch->count; row++) {
		table->input.line++;
		for (size_t i = query->first_value; i < query->field_count; i++) {
			struct values *values = &batch->fields[i].values;
			bool is_read = !batch->row && query->fields[i].numeric &&
			               (values->scales[row] != 0 || !values->whole[row].missing);

			if (!is_read && !read_value(table, &query->fields[i],
			                            batch_cell(batch, row, i), values, row))
				return false;
		}
	}
	return true;
}

static uint32_t add_unit(struct unit_numbers *known, struct text cell)
{
	size_t count = known->names.count, number = dictionary_add(&known->names, text_trim(cell));

	if (number == count) {
		known->units = grow((void *)known->units, &known->capacity, count + 1,
		                    sizeof(const struct unit *));
		known->units[number] = unit_tagged(unit_of(cell));
	}
	return (uint32_t)number;
}

/* A row's unit is nearly always that of the last row of its group, so that is tried first. */
static void look_up_units(struct batch *batch, size_t field)
{
	struct unit_numbers *known = &batch->fields[field].units;
	const struct unit **units = batch->fields[field].values.units;
	const size_t column = batch->query->fields[field].unit_column;
	const bool quick = is_quick(&batch->run, column);

	if (!known->of_groups) {
		known->of_groups = allocate(REMEMBERED_GROUPS, sizeof *known->of_groups);
		add_unit(known, buffer_text(&(struct buffer){0}));
	}
	for (size_t row = 0; row < batch->count; row++) {
		if (quick && (row = column_repeat_units(&batch->run, column, row, batch->groups,
		                                        known, units)) == batch->count)
			break;
		struct text cell =
			batch->row ? batch->row[column] : table_run_cell(&batch->run, row, column);
		uint32_t *number = &known->of_groups[batch->groups[row] % REMEMBERED_GROUPS];

		if (!text_equal(dictionary_key(&known->names, *number), cell))
			*number = add_unit(known, cell);
		units[row] = known->units[*number];
	}
}

static void read_units(struct batch *batch, size_t field)
{
	struct values *values = &batch->fields[field].values;

	if (batch->query->fields[field].unit_column != TABLE_ABSENT)
		look_up_units(batch, field);
	else
		for (size_t row = 0; row < batch->count; row++)
			values->units[row] = &no_unit;
	for (size_t row = 0; batch->query->fields[field].needs_whole && row < batch->count; row++)
		values->whole[row].unit = unit_untagged(values->units[row]);
}

bool batch_read_values(struct batch *batch, struct table *table)
{
	const struct query *query = batch->query;
	bool done = true;

	for (size_t i = query->first_value; i < query->field_count; i++) {
		const struct field *field = &query->fields[i];

		done &= field->numeric && read_plain(&batch->run, field->column, &batch->fields[i]);
		if (field->numeric && field->needs_whole)
			make_whole(&batch->run, field->column, &batch->fields[i].values);
		if (field->numeric && query->may_have_units)
			read_units(batch, i);
	}
	return done || read_the_rest(batch, table);
}
