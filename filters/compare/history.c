#include "filters/compare/history.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "filters/compare/repeats.h"

enum { MOST_LABELS = 64, MOST_CELLS = 100000 }; /* that are looked at for a forgotten key */

const char *history_x_name(struct history *history)
{
	struct text name = text_of(history->x);

	if (!history->x_name) {
		order_take_suffix(&history->axis.order, &name);
		history->x_name = name_unquote(history->bare_x = text_copy(name));
	}
	return history->x_name;
}

static bool is_date(struct text cell)
{
	struct number seconds;
	bool is_read = false;

	/* Eight digits may as well be a count of cycles. */
	if (parse_number(cell, '.', &seconds))
		return false;
	for (int layout = 0; layout < DATE_LAYOUTS; layout++)
		is_read |= date_read(cell, (enum date_layout)layout, &seconds);
	return is_read;
}

/*
 * Without -x, the night is in the first of these columns that the table has, or else in the first
 * that starts with a date. Only dates are put in order.
 */
static void guess_x(struct history *history, struct table *table, const bool *is_taken,
                    bool has_row)
{
	static const char *const names[] = {"date", "night", "day", "commit", "revision", "build"};
	enum { DATED = 3 };

	for (size_t i = 0; i < COUNT_OF(names) && history->x_column == TABLE_ABSENT; i++) {
		size_t column = names_find(&table->names, names[i]);

		for (size_t j = table->width; i == DATED && has_row && j-- > 0;)
			if (!is_taken[j] && is_date(table_key(table, j)))
				history->x_column = j;
		if (history->x_column != TABLE_ABSENT || column == TABLE_ABSENT || is_taken[column])
			continue;
		history->x_column = column;
		history->axis.order.rule = i < DATED ? ORDER_JUDGED : ORDER_GIVEN;
	}
}

/* Returns the columns that can hold no values. */
static bool *find_x(struct history *history, struct table *table, bool has_row)
{
	const struct strings *lists[] = {&history->set.key_names, &history->set.value_names};
	bool *is_taken = allocate(table->width, sizeof *is_taken);

	history->x_column =
		history->x ? table_column(table, history_x_name(history)) : TABLE_ABSENT;
	for (size_t i = 0; i < COUNT_OF(lists); i++)
		for (size_t j = 0; j < lists[i]->count; j++)
			is_taken[table_column(table, lists[i]->items[j])] = true;
	if (!history->x)
		guess_x(history, table, is_taken, has_row);
	memset(is_taken, 0, table->width * sizeof *is_taken);
	if (history->x_column != TABLE_ABSENT)
		is_taken[history->x_column] = true;
	return is_taken;
}

static void add_label(struct history *history, size_t column)
{
	struct label *label = &history->labels[history->label_count++];

	label->column = column;
	label->rows = grow(NULL, &label->capacity, 1, sizeof *label->rows);
}

static struct series_reader *open_reader(struct history *history, struct table *table, bool has_row)
{
	bool *is_taken = find_x(history, table, has_row);
	size_t carried = history->carry_names.count;

	history->labels = allocate(carried + MOST_LABELS, sizeof *history->labels);
	for (size_t i = 0; i < carried; i++)
		add_label(history, table_column(table, history->carry_names.items[i]));
	history->set.label_names = history->carry_names;
	struct series_reader *reader = series_open(&history->set, table, is_taken);
	history->adds_rows = series_adds_rows(reader);
	for (size_t i = 0; i < table->width; i++) {
		dictionary_add(&history->names, table_name(table, i));
		if (!is_taken[i] && history->label_count < carried + MOST_LABELS &&
		    history->x_column != TABLE_ABSENT &&
		    (!history->adds_rows || i < names_find(&table->names, "run")))
			add_label(history, i);
	}
	free(is_taken);
	return reader;
}

static void keep_labels(struct history *history, const struct table *table)
{
	for (size_t i = 0; i < history->label_count; i++) {
		struct label *label = &history->labels[i];

		if (!label->rows)
			continue;
		if (history->row_count == label->capacity)
			label->rows = grow(label->rows, &label->capacity, history->row_count + 1,
			                   sizeof *label->rows);
		label->rows[history->row_count] = (uint32_t)dictionary_add_next(
			&label->cells, table_key(table, label->column));
		if (label->cells.count > MOST_CELLS && i >= history->carry_names.count) {
			dictionary_free(&label->cells);
			free(label->rows);
			label->rows = NULL;
		}
	}
}

static uint32_t read_night(struct history *history, struct table *table)
{
	if (history->x_column == TABLE_ABSENT)
		return 0;
	struct text cell = table_key(table, history->x_column);
	struct number number;

	if (!history->x && cell.size == 0 && history->row_count > 0)
		return history->axis.cells.last;
	size_t known = history->axis.cells.count,
	       night = dictionary_add_next(&history->axis.cells, cell);
	if (history->x && night == known && (cell.size == 0 || !is_digit(*cell.data)) &&
	    parse_number(cell, '.', &number) && !number_present(number))
		table_die(table, "the row has no %s, so it has no place in the history",
		          quote(table_name(table, history->x_column)).string);
	return (uint32_t)night;
}

/* With no column for it, a new night begins where a series comes again. */
static uint32_t find_round(struct history *history, const struct samples *samples)
{
	history->round += samples->count > 0 &&
	                  samples->items[samples->count - 1].position.night == history->round;
	history->has_latecomer |= samples->count == 0 && history->round > 0;
	return history->round;
}

static void take(void *owner, size_t series, const struct measurement *measurement)
{
	struct history *history = owner;
	struct sample sample = {measurement->is_text ? HUGE_VAL
	                                             : number_to_double(measurement->value),
	                        measurement->position};

	if (series >= history->capacity)
		history->samples = grow(history->samples, &history->capacity, series + 1,
		                        sizeof *history->samples);
	struct samples *samples = &history->samples[series];
	if (history->x_column == TABLE_ABSENT)
		sample.position.night = find_round(history, samples);
	if (history->keeps_exact) {
		history->exact = grow(history->exact, &history->exact_capacity,
		                      history->exact_count + 1, sizeof *history->exact);
		history->exact[history->exact_count] =
			(struct exact){measurement->value, sample.position.row};
		sample.position.row = (uint32_t)history->exact_count++;
	}
	if (samples->count == samples->capacity)
		samples->items =
			grow(samples->items, &samples->capacity, samples->count + 1, sizeof sample);
	samples->items[samples->count++] = sample;
}

static void rescale(void *owner, size_t series, const struct unit *unit)
{
	struct history *history = owner;

	for (size_t i = 0; series < history->capacity && i < history->samples[series].count; i++) {
		struct sample *sample = &history->samples[series].items[i];
		struct exact *exact =
			history->keeps_exact ? &history->exact[sample->position.row] : NULL;

		if (isfinite(sample->value))
			sample->value = number_to_double(
				unit_to_base(number_from_double(sample->value), unit));
		if (exact)
			exact->value = unit_to_base(exact->value, unit);
	}
}

struct entry {
	uint64_t key; /* the rank, then the place in the input */
	struct sample sample;
};

static int by_key(const void *left, const void *right)
{
	const struct entry *a = left, *b = right;

	return (a->key > b->key) - (a->key < b->key);
}

/* Where rows are nights of their own, those of one day run the same way as the days do. */
static void sort(struct samples *samples, const uint32_t *ranks, bool are_nights)
{
	struct sample *all = samples->items;
	size_t count = samples->count, sorted = 1;

	while (sorted < count &&
	       ranks[all[sorted - 1].position.night] <= ranks[all[sorted].position.night])
		sorted++;
	if (sorted >= count)
		return;
	bool is_reversed =
		are_nights && ranks[all[0].position.night] > ranks[all[count - 1].position.night];
	struct entry *entries = allocate(count, sizeof *entries);
	for (size_t i = 0; i < count; i++)
		entries[i] = (struct entry){(uint64_t)ranks[all[i].position.night] << 32 |
		                                    (is_reversed ? count - i : i),
		                            all[i]};
	qsort(entries, count, sizeof *entries, by_key);
	for (size_t i = 0; i < count; i++)
		all[i] = entries[i].sample;
	free(entries);
}

/* Text with no reading, such as commits, keeps the order in which each series first has it. */
static void order_nights(struct history *history)
{
	struct axis *axis = &history->axis;

	if (!axis_order_history(axis, dictionary_key(&history->names, history->x_column)))
		die("%s%s", axis->fault, history->x ? "" : " in -x");
	if (axis->is_given && !history->x)
		return;
	uint32_t *own_ranks = allocate(axis->is_given ? axis->cells.count : 0, sizeof *own_ranks);
	for (struct samples *it = history->samples; it < history->samples + history->set.keys.count;
	     it++) {
		for (size_t i = it->count; axis->is_given && i-- > 0;)
			own_ranks[it->items[i].position.night] = (uint32_t)i;
		sort(it, axis->is_given ? own_ranks : axis->ranks, !history->x);
	}
	free(own_ranks);
}

void history_read(struct history *history, struct table *table)
{
	struct series_set *set = &history->set;

	if (set->key_names.count == 0 && table_find(table, "metric") != TABLE_ABSENT)
		strings_add(&set->key_names, "metric");
	set->owner = history;
	set->take = take;
	set->rescale = rescale;
	set->takes_every_row = history->keeps_rows;
	bool has_row = table_next(table);
	struct series_reader *reader = open_reader(history, table, has_row);

	for (; has_row; has_row = table_next(table)) {
		if (history->row_count == UINT32_MAX ||
		    history->exact_count > UINT32_MAX - table->width)
			table_die(table, "more than 4 billion values");
		keep_labels(history, table);
		for (size_t i = 0; history->keeps_rows && i < table->width; i++)
			row_padded_cell(&history->rows, table->cells[i]);
		if (history->keeps_rows)
			row_end(&history->rows);
		series_read_row(reader, (struct position){read_night(history, table),
		                                          (uint32_t)history->row_count});
		history->row_count++;
	}
	series_close(reader);
	series_finish(set);
	if (history->x_column == TABLE_ABSENT || set->keys.count == 0)
		return;
	order_nights(history);
	repeats_check(history);
}
