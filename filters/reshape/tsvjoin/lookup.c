#include "filters/reshape/tsvjoin/lookup.h"

#include "common/base/memory.h"
#include "common/base/report.h"

static void end_row(struct lookup *lookup)
{
	size_t row = lookup->keys.count;

	lookup->ends = grow(lookup->ends, &lookup->capacity, row + 1, sizeof *lookup->ends);
	lookup->ends[row] = lookup->cells.size;
}

void lookup_load(struct lookup *lookup, struct table *table, const struct strings *keys)
{
	size_t *key_columns = table_columns(table, keys);
	bool *is_key = allocate(table->width, sizeof *is_key);
	struct buffer key = {0};

	for (size_t i = 0; i < keys->count; i++)
		is_key[key_columns[i]] = true;
	buffer_reserve(&lookup->cells, 0); /* rows of no cells need an address too */
	for (size_t i = 0; i < table->width; i++)
		if (!is_key[i]) {
			row_cell(&lookup->names, table_name(table, i));
			row_empty(&lookup->cells);
		}
	end_row(lookup);
	while (table_next(table)) {
		table_join_keys(table, key_columns, keys->count, &key);
		if (!dictionary_add_new(&lookup->keys, buffer_text(&key)))
			table_die(table,
			          "the key %s is repeated; add to --key what tells the rows apart",
			          quote(text_trim(buffer_text(&key))).string);
		for (size_t i = 0; i < table->width; i++)
			if (!is_key[i])
				row_padded_cell(&lookup->cells, table->cells[i]);
		end_row(lookup);
	}
	lookup->used = allocate(lookup->keys.count, sizeof *lookup->used);
	buffer_free(&key);
	free(is_key);
	free(key_columns);
}

void lookup_free(struct lookup *lookup)
{
	buffer_free(&lookup->names);
	dictionary_free(&lookup->keys);
	buffer_free(&lookup->cells);
	free(lookup->ends);
	free(lookup->used);
}
