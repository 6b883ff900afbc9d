#include "filters/compare/tsvsteps/accepted.h"

#include "common/base/memory.h"
#include "common/base/report.h"

static size_t *find_keys(const struct dictionary *names, struct table *table)
{
	size_t *columns = allocate(names->count, sizeof *columns);

	for (size_t i = 0; i < names->count; i++) {
		char *name = text_copy(dictionary_key(names, i));

		columns[i] = table_find(table, name);
		free(name);
	}
	return columns;
}

static void read_entries(struct accepted *accepted, const struct history *history,
                         struct table *table)
{
	struct dictionary names = {0};
	struct buffer keys = {0};
	struct number place;

	history_add_key_names(history, &names);
	size_t *columns = find_keys(&names, table), x_column = table_column(table, history->x_name);
	while (table_next(table)) {
		struct text x = table_key(table, x_column);

		if (x.size == 0 || (history->axis.kind != AXIS_TEXT && history->row_count > 0 &&
		                    !axis_place(history->axis.kind, x, &place)))
			table_die(table, "%s is not like the %s of the history", quote(x).string,
			          quote(text_of(history->x_name)).string);
		keys.size = 0;
		for (size_t i = 0; i < names.count; i++)
			row_cell(&keys, columns[i] == TABLE_ABSENT ? text_of("")
			                                           : table_key(table, columns[i]));
		accepted->entries = grow(accepted->entries, &accepted->capacity,
		                         accepted->count + 1, sizeof *accepted->entries);
		accepted->entries[accepted->count++] =
			(struct acceptance){text_copy(buffer_text(&keys)), text_copy(x),
		                            table->input.name, table->input.line};
	}
	free(columns);
	buffer_free(&keys);
	dictionary_free(&names);
}

void accepted_read(struct accepted *accepted, const struct history *history, const char *path)
{
	struct table_options reading = {.skip = -1};
	struct table table;
	struct input input;

	if (!input_open(&input, path) || input_peek(&input, 1).size == 0) {
		input_finish(&input);
		return;
	}
	table_want(&reading, history->x_name);
	if (table_start(&table, &reading, input))
		read_entries(accepted, history, &table);
	table_close(&table);
	free(reading.wanted.items);
}

static bool keys_fit(struct text wanted, struct text keys)
{
	while (wanted.size > 0) {
		struct text cell = text_cut(&wanted, '\t'), key = text_cut(&keys, '\t');

		if (cell.size > 0 && !text_equal(cell, key))
			return false;
	}
	return true;
}

size_t accepted_night(const struct acceptance *entry, struct text keys,
                      const struct history *history, const struct series *series,
                      const struct nights *nights)
{
	enum axis_kind kind = history->axis.kind;
	struct number wanted, place;
	size_t low = 0, high = nights->count;

	if (!keys_fit(text_of(entry->keys), keys))
		return SIZE_MAX;
	if (!axis_place(kind, text_of(entry->x), &wanted)) {
		while (low < high &&
		       !text_is(history_x(history, &series->samples[nights->starts[low]]),
		                entry->x))
			low++;
		high = low;
	}
	while (low < high) {
		size_t middle = low + (high - low) / 2;

		axis_place(kind, history_x(history, &series->samples[nights->starts[middle]]),
		           &place);
		if (number_compare(place, wanted) < 0)
			low = middle + 1;
		else
			high = middle;
	}
	return low < nights->count ? low : SIZE_MAX;
}

void accepted_warn_of_unused(const struct accepted *accepted)
{
	for (size_t i = 0; i < accepted->count; i++) {
		const struct acceptance *entry = &accepted->entries[i];

		if (!entry->was_used)
			warn("%s:%zu: there is no such step at %s to accept", entry->file,
			     entry->line, quote(text_of(entry->x)).string);
	}
}
