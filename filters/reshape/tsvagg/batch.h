/*
 * Some rows of the input, worked on a column at a time: short loops that do one thing take half
 * the instructions of one that does everything for a row.
 */
#ifndef TSVAGG_BATCH_H
#define TSVAGG_BATCH_H

#include "common/table/groups.h"
#include "filters/reshape/tsvagg/column.h"
#include "filters/reshape/tsvagg/query.h"

/* In both of these, a shortcut that has failed is `resting` for so many batches. */
struct key_numbers {
	uint32_t rows[BATCH_ROWS];
	int resting;
};

struct batch_field {
	struct key_numbers keys; /* of its cells; or for a pivot's values, of their units */
	struct values values;
	int resting;
	struct unit_numbers units;
};

struct batch {
	const struct query *query;
	size_t count;
	struct table_run run;
	const struct text *row; /* instead of a run, the table's current row */
	uint32_t groups[BATCH_ROWS];
	const uint32_t **keys;                 /* of each field */
	char *states[BATCH_ROWS + ROWS_AHEAD]; /* for the caller to fill in */
	struct batch_field fields[];
};

struct batch *batch_new(const struct query *query);
void batch_free(struct batch *batch);

/* Takes up to `most` rows. False at the end of the current file, or on failure. */
bool batch_read(struct batch *batch, struct table *table, size_t most);

static inline struct text batch_cell(const struct batch *batch, size_t row, size_t field)
{
	size_t column = batch->query->fields[field].column;

	return batch->row ? batch->row[column] : table_run_cell(&batch->run, row, column);
}

/* Each row's number in `keys` for one field. */
const uint32_t *batch_number_keys(struct batch *batch, size_t field, struct dictionary *keys);

/* The same for the cells of the field's unit column, which must be in the file. */
const uint32_t *batch_number_units(struct batch *batch, size_t field, struct dictionary *names);

/* Sets `groups`, adding any that are new. */
void batch_find_groups(struct batch *batch, struct groups *groups);

/* Whether its keys follow each other much as they did before. */
static inline bool batch_is_in_order(const struct batch *batch)
{
	for (size_t i = 0; i < batch->query->key_count; i++)
		if (batch->fields[i].keys.resting > 0)
			return false;
	return true;
}

/* Sets the fields' values. False if the table has failed. */
bool batch_read_values(struct batch *batch, struct table *table);

#endif
