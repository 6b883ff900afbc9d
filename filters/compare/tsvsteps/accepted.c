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

static void place(struct acceptance *entry, const struct history *history, struct table *table)
{
	const struct axis *axis = &history->axis;
	size_t low = 0, high = axis->ranks && !axis->is_given ? axis->cells.count : 0;
	bool has_place = *entry->x != '\0';

	entry->cell = dictionary_find(&axis->cells, text_of(entry->x));
	if (entry->cell != DICTIONARY_ABSENT || (has_place && high == 0))
		return;
	while (has_place && low < high) {
		size_t middle = low + (high - low) / 2;
		int order = 0;

		has_place =
			axis_compare_night(axis, text_of(entry->x), axis->sorted[middle], &order);
		low = order > 0 ? middle + 1 : low;
		high = order > 0 ? high : middle;
	}
	if (!has_place)
		table_die(table, "%s is not like the %s of the history",
		          quote(text_of(entry->x)).string, quote(text_of(history->x_name)).string);
	entry->is_ahead = low == axis->cells.count;
	entry->cell = entry->is_ahead ? DICTIONARY_ABSENT : axis->sorted[low];
}

static void read_entries(struct accepted *accepted, const struct history *history,
                         struct table *table)
{
	const struct dictionary *names = &history->set.header;
	size_t *columns = find_keys(names, table), x_column = table_column(table, history->x_name);
	struct buffer keys = {0};

	while (table_next(table)) {
		keys.size = 0;
		for (size_t i = 0; i < names->count; i++)
			row_cell(&keys, columns[i] == TABLE_ABSENT ? text_of("")
			                                           : table_key(table, columns[i]));
		accepted->entries = grow(accepted->entries, &accepted->capacity,
		                         accepted->count + 1, sizeof *accepted->entries);
		struct acceptance *entry = &accepted->entries[accepted->count++];
		*entry = (struct acceptance){text_copy(buffer_text(&keys)),
		                             text_copy(table_key(table, x_column)),
		                             .file = table->input.name, .line = table->input.line};
		place(entry, history, table);
	}
	free(columns);
	buffer_free(&keys);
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

bool acceptance_fits(const struct acceptance *entry, struct text keys)
{
	for (struct text wanted = text_of(entry->keys); wanted.size > 0;) {
		struct text cell = text_cut(&wanted, '\t'), key = text_cut(&keys, '\t');

		if (cell.size > 0 && !text_equal(cell, key))
			return false;
	}
	return entry->cell != DICTIONARY_ABSENT || entry->is_ahead;
}

size_t acceptance_night(const struct acceptance *entry, const struct history *history,
                        const uint32_t *ages, const struct nights *nights)
{
	size_t low = 0, high = nights->count;

	if (entry->is_ahead)
		return high;
	for (size_t i = 0; history->axis.is_given && i < nights->count; i++)
		if (nights->firsts[i]->position.night == entry->cell)
			return i;
	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (ages[nights->firsts[middle]->position.night] > ages[entry->cell])
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

bool acceptance_follows(const struct acceptance *entry, const uint32_t *ages,
                        const struct sample *sample)
{
	return entry->is_ahead || ages[entry->cell] <= ages[sample->position.night];
}
