#include "filters/compare/tsvsteps/tables.h"

#include <math.h>

#include "common/base/memory.h"

static void add_carried_names(const struct history *history, struct dictionary *header)
{
	struct buffer name = {0};

	for (size_t i = 0; i < 2 * history->carry_names.count; i++) {
		buffer_set(&name, dictionary_key(&history->names, history->carry_columns[i / 2]));
		buffer_add_string(&name, i % 2 ? "_after" : "_before");
		header_add(header, buffer_text(&name));
	}
	buffer_free(&name);
}

void add_carried(const struct history *history, const struct sample *first, struct buffer *row)
{
	const struct sample *last_good = first - 1;

	if (history->carry_names.count == 0)
		return;
	/* A run that gave no value says nothing of its commit. */
	while (isnan(last_good->value))
		last_good--;
	struct text before = dictionary_key(&history->carried, last_good->row);
	struct text after = dictionary_key(&history->carried, first->row);
	while (before.size > 0) {
		row_cell(row, text_cut(&before, '\t'));
		row_cell(row, text_cut(&after, '\t'));
	}
}

void finish_header(struct dictionary *header, const char *const *names, struct output *output)
{
	while (*names)
		header_add(header, text_of(*names++));
	row_header(&output->buffer, header);
	dictionary_free(header);
}

void add_step_names(const struct history *history, const char *const *measures,
                    struct dictionary *header)
{
	history_add_key_names(history, header);
	header_add(header, dictionary_key(&history->names, history->x_column));
	while (*measures)
		header_add(header, text_of(*measures++));
	add_carried_names(history, header);
}

static void write_step(const struct history *history, const struct finding *finding,
                       const struct level *step, struct buffer *row)
{
	history_add_keys(history, finding->series, row);
	row_cell(row, history_x(history, step->first));
	row_number(row, step[-1].value);
	row_number(row, step->value);
	row_number(row, ratio_between(step[-1].value, step->value));
	row_unsigned(row, step->rows);
	row_number(row, step[-1].noise);
	add_carried(history, step->first, row);
	row_string(row, step->drifted ? "drift" : "step");
	row_string(row, status_names[step->status]);
}

void write_steps(const struct history *history, const struct finding *findings,
                 struct output *output)
{
	static const char *const measures[] = {"before", "after", "ratio", "rows", "noise", NULL};
	struct dictionary header = {0};

	add_step_names(history, measures, &header);
	finish_header(&header, (const char *[]){"shape", "status", NULL}, output);
	for (const struct finding *it = findings; it < findings + history->count; it++)
		for (size_t i = 1; i < it->count; i++)
			if (it->levels[i].status != STATUS_HIDDEN) {
				write_step(history, it, &it->levels[i], &output->buffer);
				output_end_row(output);
			}
}

/* For each row and value column, its level; NULL where the series has none. */
static const struct level **spread_levels(const struct history *history,
                                          const struct finding *findings)
{
	const struct level **levels =
		allocate(history->row_count * history->value_count, sizeof(struct level *));

	for (const struct finding *it = findings; it < findings + history->count; it++) {
		const struct series *series = it->series;
		const struct level *level = it->levels;

		for (size_t i = 0; level && i < series->count; i++) {
			level = level_at(it, level, &series->samples[i]);
			levels[series->samples[i].row * history->value_count + series->column] =
				level;
		}
	}
	return levels;
}

/* Which columns give way to `metric` and `value`, as those of a wide table's series do. */
static bool *write_levels_header(const struct history *history, struct output *output)
{
	bool *is_melted = allocate(history->names.count, sizeof *is_melted);
	struct dictionary header = {0};

	for (size_t i = 0; history->is_wide && i < history->value_count; i++)
		is_melted[history->values[i].index] = history->values[i].texts == 0;
	for (size_t i = 0; i < history->names.count; i++)
		if (!is_melted[i])
			header_add(&header, dictionary_key(&history->names, i));
	if (history->is_wide) {
		header_add_metric(&header);
		header_add(&header, text_of("value"));
	}
	finish_header(&header, (const char *[]){"level", NULL}, output);
	return is_melted;
}

void write_levels(const struct history *history, const struct finding *findings,
                  struct output *output)
{
	const struct level **levels = spread_levels(history, findings), **level = levels;
	bool *is_melted = write_levels_header(history, output);
	struct text *cells = allocate(history->names.count, sizeof *cells);
	struct buffer shared = {0}, *row = &output->buffer;

	for (struct text rows = buffer_text(&history->rows); rows.size > 0;) {
		struct text line = text_cut(&rows, '\n');

		shared.size = 0;
		for (size_t i = 0; i < history->names.count; i++) {
			cells[i] = text_cut(&line, '\t');
			if (!is_melted[i])
				row_cell(&shared, cells[i]);
		}
		for (size_t i = 0; i < history->value_count; i++, level++) {
			size_t column = history->values[i].index;

			if (history->values[i].texts > 0)
				continue;
			buffer_add(row, buffer_text(&shared));
			if (history->is_wide) {
				row_cell(row, dictionary_key(&history->names, column));
				row_cell(row, cells[column]);
			}
			row_number(row, *level ? (*level)->drawn : (struct number){0});
			output_end_row(output);
		}
	}
	buffer_free(&shared);
	free(cells);
	free(is_melted);
	free(levels);
}
