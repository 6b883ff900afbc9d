#include "common/table/key_finder.h"

#include <sys/param.h>

/* Each line of an ordinary block is a row, and the current one has just been taken from it. */
static struct table_run rows_ahead(const struct table *table)
{
	size_t first = table->next_mark - table->width;

	return (struct table_run){table->block, table->marks + first, table->width,
	                          MIN((table->mark_count - first) / table->width, KEY_FINDER_ROWS)};
}

static void join_keys(struct key_finder *finder, const struct table_run *run, struct text *keys)
{
	struct buffer *joined = &finder->joined;

	joined->size = 0;
	for (size_t row = 0; row < run->count; row++) {
		size_t start = joined->size;

		for (size_t i = 0; i < finder->count; i++)
			row_padded_cell(joined,
			                text_trim(table_run_cell(run, row, finder->columns[i])));
		keys[row].size = joined->size - start;
	}
	for (size_t row = 0, start = 0; row < run->count; start += keys[row++].size)
		keys[row].data = buffer_text(joined).data + start;
}

void key_finder_look_ahead(struct key_finder *finder)
{
	struct table_run run = rows_ahead(finder->table);
	struct text keys[KEY_FINDER_ROWS];

	if (finder->is_bare)
		for (size_t row = 0; row < run.count; row++)
			keys[row] = text_trim(table_run_cell(&run, row, finder->columns[0]));
	else
		join_keys(finder, &run, keys);
	dictionary_find_many(finder->keys, keys, run.count, finder->numbers);
	finder->headers = finder->table->headers;
	finder->first_line = finder->table->input.line;
	finder->rows = run.count;
}

void key_finder_free(struct key_finder *finder)
{
	buffer_free(&finder->joined);
}
