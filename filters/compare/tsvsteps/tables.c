#include "filters/compare/tsvsteps/tables.h"

#include "common/base/memory.h"
#include "common/table/unit_column.h"

void header_add_all(struct dictionary *header, const char *const *names)
{
	while (*names)
		header_add(header, text_of(*names++));
}

void header_add_carried(struct dictionary *header, const struct history *history)
{
	struct buffer name = {0};

	for (size_t i = 0; i < 2 * history->carry_names.count; i++) {
		buffer_set(&name, dictionary_key(&history->names, history->labels[i / 2].column));
		buffer_add_string(&name, i % 2 ? "_after" : "_before");
		header_add(header, buffer_text(&name));
	}
	buffer_free(&name);
}

void add_carried(struct buffer *row, const struct history *history, const struct sample *last,
                 const struct sample *first)
{
	for (size_t i = 0; i < history->carry_names.count; i++) {
		row_cell(row, history_carried(history, i, last));
		row_cell(row, first ? history_carried(history, i, first) : text_of(""));
	}
}

void end_header(struct dictionary *header, const struct series_set *set, struct output *output)
{
	if (set->is_converted)
		header_add(header, text_of("unit"));
	row_header(&output->buffer, header);
	dictionary_free(header);
}

void end_row(const struct series_set *set, size_t series, struct output *output)
{
	if (set->is_converted)
		row_cell(&output->buffer, unit_name(set->series[series].mix.unit));
	output_end_row(output);
}

static void write_event(const struct history *history, size_t series, const struct event *event,
                        struct output *output)
{
	struct buffer *row = &output->buffer;

	buffer_add(row, dictionary_key(&history->set.keys, series));
	row_cell(row, history_night(history, event->first));
	row_number(row, event->before);
	row_number(row, event->after);
	row_number(row, ratio_between(event->before, event->after));
	row_unsigned(row, event->rows);
	row_number(row, event->noise);
	add_carried(row, history, event->last, event->shape == SHAPE_STOPPED ? NULL : event->first);
	row_string(row, shape_names[event->shape]);
	row_string(row, status_names[event->status]);
	end_row(&history->set, series, output);
}

void write_events(const struct inquiry *inquiry, struct output *output)
{
	const struct history *history = &inquiry->history;
	bool shows_stops = gate_is_set(&inquiry->gate) && !inquiry->gate.allows_missing;
	struct dictionary header = {0};

	header_add_keys(&header, &history->set);
	header_add(&header, dictionary_key(&history->names, history->x_column));
	header_add_all(&header,
	               (const char *[]){"before", "after", "ratio", "rows", "noise", NULL});
	header_add_carried(&header, history);
	header_add_all(&header, (const char *[]){"shape", "status", NULL});
	end_header(&header, &history->set, output);
	for (const struct finding *it = inquiry->findings; it < inquiry->findings + inquiry->count;
	     it++)
		for (size_t i = 0; i < it->count; i++)
			if (it->events[i].status != STATUS_HIDDEN &&
			    (it->events[i].shape != SHAPE_STOPPED ||
			     (shows_stops && it->events[i].is_recent)))
				write_event(history, it->series, &it->events[i], output);
}

/* A column of values, and its level in each row. */
struct levelled {
	size_t index, unit_index;
	const struct unit *named_unit;
	struct number *levels;
	const struct unit **units; /* of those levels, if they were converted */
};

static void spread_levels(const struct history *history, const struct finding *finding,
                          struct nights *nights, struct levelled *column)
{
	const struct samples *samples = &history->samples[finding->series];
	struct number *levels = finding_levels(finding);
	size_t night = 0;

	nights_gather(nights, history, finding->series);
	for (const struct sample *it = samples->items; it < samples->items + samples->count; it++) {
		night += night + 1 < nights->count &&
		         history_rank(history, it) ==
		                 history_rank(history, nights->firsts[night + 1]);
		column->levels[it->position.row] = levels[night];
		if (column->units)
			column->units[it->position.row] =
				history->set.series[finding->series].mix.unit;
	}
	free(levels);
}

/* One for each value column of the set; those that hold names have no levels. */
static struct levelled *level_columns(const struct inquiry *inquiry)
{
	const struct history *history = &inquiry->history;
	const struct series_set *set = &history->set;
	struct levelled *columns = allocate(set->column_names.count, sizeof *columns);
	struct nights nights = {0};

	for (size_t i = 0; i < set->column_names.count; i++) {
		size_t index =
			dictionary_find(&history->names, dictionary_key(&set->column_names, i));

		if (column_holds_names(set, i))
			continue;
		columns[i] = (struct levelled){index, unit_column_of(&history->names, index),
		                               unit_in_name(dictionary_key(&history->names, index)),
		                               allocate(history->row_count, sizeof(struct number))};
		if (set->is_converted)
			columns[i].units = allocate(history->row_count, sizeof(struct unit *));
	}
	for (const struct finding *it = inquiry->findings; it < inquiry->findings + inquiry->count;
	     it++)
		if (it->nights > 0)
			spread_levels(history, it, &nights,
			              &columns[set->series[it->series].column]);
	nights_free(&nights);
	return columns;
}

/* Returns which columns give way to `metric` and `value`, as those of a wide table's series do. */
static bool *write_levels_header(const struct history *history, const struct levelled *columns,
                                 struct output *output)
{
	const struct series_set *set = &history->set;
	bool *is_melted = allocate(history->names.count, sizeof *is_melted);
	struct dictionary header = {0};

	for (size_t i = 0; set->is_wide && i < set->column_names.count; i++)
		is_melted[columns[i].index] |= columns[i].levels != NULL;
	for (size_t i = 0; i < history->names.count; i++)
		if (!is_melted[i])
			header_add(&header, dictionary_key(&history->names, i));
	if (set->is_wide) {
		header_add_metric(&header);
		header_add(&header, text_of("value"));
	}
	header_add(&header, text_of("level"));
	row_header(&output->buffer, &header);
	dictionary_free(&header);
	return is_melted;
}

/* In the unit of its row, so that it can stand beside the value. */
static struct number level_in_row(const struct levelled *column, size_t row,
                                  const struct text *cells)
{
	const struct unit *from = column->units ? column->units[row] : NULL;
	const struct unit *to = !from ? NULL
	                        : column->unit_index == TABLE_ABSENT
	                                ? column->named_unit
	                                : unit_of(cells[column->unit_index]);

	return to && unit_fits(from, to) ? unit_convert(column->levels[row], from, to)
	                                 : column->levels[row];
}

void write_levels(const struct inquiry *inquiry, struct output *output)
{
	const struct history *history = &inquiry->history;
	const struct series_set *set = &history->set;
	struct levelled *columns = level_columns(inquiry), *end = columns + set->column_names.count;
	bool *is_melted = write_levels_header(history, columns, output);
	struct text *cells = allocate(history->names.count, sizeof *cells);
	struct text rows = buffer_text(&history->rows);
	struct buffer shared = {0}, *row = &output->buffer;

	for (size_t number = 0; number < history->row_count; number++) {
		struct text line = text_cut(&rows, '\n');

		shared.size = 0;
		for (size_t i = 0; i < history->names.count; i++) {
			cells[i] = text_cut(&line, '\t');
			if (!is_melted[i])
				row_cell(&shared, cells[i]);
		}
		for (const struct levelled *it = columns; it < end; it++) {
			if (!it->levels)
				continue;
			buffer_add(row, buffer_text(&shared));
			if (set->is_wide) {
				row_cell(row, dictionary_key(&history->names, it->index));
				row_cell(row, cells[it->index]);
			}
			row_number(row, level_in_row(it, number, cells));
			output_end_row(output);
		}
	}
	for (struct levelled *it = columns; it < end; it++) {
		free(it->levels);
		free(it->units);
	}
	buffer_free(&shared);
	free(cells);
	free(is_melted);
	free(columns);
}
