#include "filters/reshape/tsvagg/batch.h"

#include "common/base/memory.h"
#include "filters/reshape/tsvagg/column.h"

struct batch *batch_new(const struct query *query)
{
	struct batch *batch =
		allocate(1, sizeof *batch + query->field_count * sizeof *batch->fields);

	batch->query = query;
	batch->keys = allocate(query->field_count, sizeof *batch->keys);
	for (size_t i = 0; i < query->field_count; i++)
		batch->keys[i] = batch->fields[i].keys;
	return batch;
}

void batch_free(struct batch *batch)
{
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

/* Keys in no order defeat the guess, and then the quick loop only costs its call. */
__attribute__((flatten)) const uint32_t *batch_number_keys(struct batch *batch, size_t field,
                                                           struct dictionary *keys)
{
	enum { MOST_MISSES = 4 };
	const struct table_run run = batch->run;
	size_t column = batch->query->fields[field].column, row = 0;
	uint32_t *numbers = batch->fields[field].keys;

	if (batch->row)
		numbers[0] = number_key(keys, batch->row[column]);
	for (int tries = is_quick(&run, column) ? MOST_MISSES : 0; tries > 0 && row < run.count;
	     tries--) {
		row = column_guess_keys(&batch->run, column, row, keys, numbers);
		if (row < run.count) {
			numbers[row] = number_key(keys, table_run_cell(&run, row, column));
			row++;
		}
	}
	for (; row < run.count; row++)
		numbers[row] = number_key(keys, table_run_cell(&run, row, column));
	return numbers;
}

void batch_find_groups(struct batch *batch, struct groups *groups)
{
	for (size_t field = 0; field < groups->width; field++)
		batch_number_keys(batch, field, &groups->columns[field]);
	groups_find_many(groups, batch->keys, batch->count, batch->groups);
}

static bool read_signed(struct text cell, struct value *value)
{
	struct text digits = cell;
	bool is_negative = text_take(&digits, "-");

	value->cell = cell;
	value->missing = !parse_plain(digits, &value->number);
	if (is_negative && !value->missing)
		value->number = number_negate(value->number);
	value->scale = value->missing ? 0 : scale_of(value->number);
	return !value->missing;
}

/* Reads the plain numbers, and marks the other cells as missing for now. True if there are none. */
__attribute__((flatten)) static bool read_plain(const struct table_run *run, size_t column,
                                                struct value *values)
{
	bool all = run->count > 0, quick = is_quick(run, column), was_short = true;

	for (size_t row = 0; row < run->count; row++) {
		if (quick && was_short &&
		    (row = column_read_numbers(run, column, row, values)) == run->count)
			break;
		all &= read_signed(table_run_cell(run, row, column), &values[row]);
		was_short = values[row].cell.size <= SCAN_SHORT_WIDTH;
	}
	return all;
}

static bool is_nan(struct text cell)
{
	struct number number;

	return cell.size <= strlen("-nan") && (text_end(cell)[-1] | ' ') == 'n' &&
	       parse_number(cell, '.', &number) && number.kind == NUMBER_NAN;
}

static bool read_value(struct table *table, const struct field *field, struct text cell,
                       struct value *value)
{
	value->cell = text_trim(cell);
	if (!field->numeric) {
		value->missing = value->cell.size == 0 || is_nan(value->cell);
		table->nan_count += value->missing && value->cell.size > 0;
		return true;
	}
	table->cells[field->column] = cell;
	bool read = table_read_number(table, field->column, &value->number);
	value->missing = value->number.kind == NUMBER_MISSING;
	value->scale = scale_of(value->number);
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
			struct value *value = &batch->fields[i].values[row];

			if ((batch->row || !query->fields[i].numeric || value->missing) &&
			    !read_value(table, &query->fields[i], batch_cell(batch, row, i), value))
				return false;
		}
	}
	return true;
}

bool batch_read_values(struct batch *batch, struct table *table)
{
	const struct query *query = batch->query;
	bool done = true;

	for (size_t i = query->first_value; i < query->field_count; i++)
		done &= query->fields[i].numeric &&
		        read_plain(&batch->run, query->fields[i].column, batch->fields[i].values);
	return done || read_the_rest(batch, table);
}
