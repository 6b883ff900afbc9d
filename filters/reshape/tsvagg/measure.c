#include "filters/reshape/tsvagg/measure.h"

#include "common/number/parse.h"
#include "filters/reshape/tsvagg/extremes.h"
#include "filters/reshape/tsvagg/picks.h"
#include "filters/reshape/tsvagg/sample.h"
#include "filters/reshape/tsvagg/total.h"
#include "filters/reshape/tsvagg/unit_states.h"

static const struct part *const parts[PART_KINDS] = {
	[PART_COUNT] = &part_count,
	[PART_TOTAL] = &part_total,
	[PART_EXTREMES] = &part_extremes,
	[PART_SQUARES] = &part_squares,
	[PART_LOGARITHMS] = &part_logarithms,
	[PART_RECIPROCALS] = &part_reciprocals,
	[PART_WEIGHTED] = &part_weighted,
	[PART_FIRST] = &part_first,
	[PART_LAST] = &part_last,
	[PART_LEAST_ROW] = &part_least_row,
	[PART_GREATEST_ROW] = &part_greatest_row,
	[PART_DISTINCT] = &part_distinct,
	[PART_SAMPLE] = &part_sample,
	[PART_PAIRS] = &part_pairs,
};

/*
 * A thread or shard cannot know how many of a group's rows came before its own. So it holds the
 * rows whose fate depends on that: those before the slice's end, or before its start if it has no
 * end. Only rows past an open slice's start go straight to the parts.
 */
struct window {
	uint64_t rows;
	uint64_t holes;
	struct buffer held; /* for each row, two cells, the first empty if it is missing, and their
	                       units */
};

static uint64_t rows_to_hold(struct slice slice)
{
	return slice.to == SLICE_OPEN ? slice.from : slice.to;
}

static uint64_t rows_held(const struct measure *measure, const struct window *window)
{
	uint64_t most = rows_to_hold(measure->slice);

	return window->rows < most ? window->rows : most;
}

static struct window *window_of(const struct measure *measure, const char *state)
{
	return (void *)(state + measure->slice_offset);
}

bool measure_minds_units(const struct measure *measure)
{
	for (int kind = 0; kind < PART_KINDS; kind++)
		if (measure->kinds & 1U << kind && parts[kind]->scale)
			return true;
	return (measure->kinds & (1U << PART_LEAST_ROW | 1U << PART_GREATEST_ROW)) != 0;
}

size_t measure_place(struct measure *measure, size_t offset)
{
	measure->tag_offset = offset;
	offset += measure->has_tag ? sizeof(struct unit_tag) : 0;
	for (int kind = 0; kind < PART_KINDS; kind++)
		if (measure->kinds & 1U << kind) {
			measure->parts[measure->part_count++] =
				(struct placed_part){parts[kind], offset};
			measure->offsets[kind] = offset;
			offset += parts[kind]->size;
		}
	measure->slice_offset = offset;
	return measure->end = offset + (measure->slice.given ? sizeof(struct window) : 0);
}

static bool is_hole(const struct measure *measure, const struct value *value,
                    const struct value *other)
{
	return value->missing || (measure->needs_other && other->missing);
}

static void add_inside(const struct measure *measure, char *state, const struct value *value,
                       const struct value *other)
{
	if (is_hole(measure, value, other)) {
		window_of(measure, state)->holes++;
		return;
	}
	char *of_unit =
		measure->has_tag ? unit_state(measure, state, value->unit, other->unit) : state;
	for (const struct placed_part *at = measure->parts;
	     at < measure->parts + measure->part_count; at++)
		at->part->add((at->part->scale ? of_unit : state) + at->offset, value, other);
}

static void add_sliced(const struct measure *measure, char *state, const struct value *value,
                       const struct value *other)
{
	struct window *window = window_of(measure, state);

	if (window->rows++ < rows_to_hold(measure->slice)) {
		row_cell(&window->held, is_hole(measure, value, other) ? text_of("") : value->cell);
		row_cell(&window->held,
		         measure->other_field != measure->field ? other->cell : text_of(""));
		row_cell(&window->held, unit_name(value->unit));
		row_cell(&window->held, unit_name(measure->needs_other ? other->unit : NULL));
	} else if (measure->slice.to == SLICE_OPEN) {
		add_inside(measure, state, value, other);
	}
}

static void add_whole_values(const struct part *part, struct rows rows)
{
	for (size_t i = 0; i < rows.count; i++)
		if (!rows.values->whole[i].missing)
			part->add(rows.states[i] + rows.offset, &rows.values->whole[i],
			          &rows.others->whole[i]);
}

bool measure_needs_whole_values(const struct measure *measure)
{
	for (size_t i = 0; i < measure->part_count; i++)
		if (!measure->parts[i].part->add_rows)
			return true;
	return measure->slice.given;
}

void measure_add(const struct measure *measure, struct rows rows)
{
	if (measure->slice.given) {
		for (size_t i = 0; i < rows.count; i++)
			add_sliced(measure, rows.states[i], &rows.values->whole[i],
			           &rows.others->whole[i]);
		return;
	}
	char *found[BATCH_ROWS + ROWS_AHEAD];
	char *const *states = rows.states;
	char *const *of_units = measure->has_tag ? unit_states_find(measure, &rows, found) : states;

	for (size_t i = 0; i < measure->part_count; i++) {
		const struct part *part = measure->parts[i].part;

		rows.states = part->scale ? of_units : states;
		rows.offset = measure->parts[i].offset;
		if (part->add_rows)
			part->add_rows(&rows);
		else
			add_whole_values(part, rows);
	}
}

static void take_held(const struct measure *measure, struct text *held, struct value row[2])
{
	for (int i = 0; i < 2; i++) {
		row[i] = (struct value){.cell = text_cut(held, '\t')};
		row[i].missing = row[i].cell.size == 0;
		if (!parse_cell(row[i].cell, '.', &row[i].number) || !number_present(row[i].number))
			row[i].number = number_integer(0); /* text, for parts that read no number */
	}
	for (int i = 0; i < 2; i++)
		row[i].unit = unit_of(text_cut(held, '\t'));
	if (measure->other_field == measure->field)
		row[1] = row[0];
}

static void merge_window(const struct measure *measure, char *state, const struct window *later)
{
	struct window *window = window_of(measure, state);
	uint64_t rows = window->rows + later->rows;
	struct value row[2];

	for (struct text held = buffer_text(&later->held); held.size > 0;) {
		take_held(measure, &held, row);
		add_sliced(measure, state, &row[0], &row[1]);
	}
	window->rows = rows;
	window->holes += later->holes;
}

void measure_merge(const struct measure *measure, char *state, char *later)
{
	if (measure->slice.given)
		merge_window(measure, state, window_of(measure, later));
	for (const struct placed_part *at = measure->parts;
	     at < measure->parts + measure->part_count; at++)
		if (!measure->has_tag || !at->part->scale)
			at->part->merge(state + at->offset, later + at->offset);
	if (measure->has_tag)
		unit_states_merge(measure, state, later);
}

void measure_convert(const struct measure *measure, char *state, const struct unit *unit,
                     const struct unit *other)
{
	struct factors factors = {unit_to_base(number_integer(1), unit),
	                          unit_to_base(number_integer(1), other)};

	for (const struct placed_part *at = measure->parts;
	     at < measure->parts + measure->part_count; at++)
		if (at->part == &part_first || at->part == &part_last ||
		    at->part == &part_least_row || at->part == &part_greatest_row)
			pick_convert((void *)(state + at->offset), unit,
			             measure->other_field == measure->field);
		else if (at->part->scale)
			at->part->scale(state + at->offset, factors);
}

static void save_window(const struct window *window, struct cell_writer *writer)
{
	put_count(writer, window->rows);
	put_count(writer, window->holes);
	for (struct text held = buffer_text(&window->held); held.size > 0;)
		for (int i = 0; i < 4; i++) {
			struct text cell = text_cut(&held, '\t');

			if (i < 2 || writer->has_units)
				put_cell(writer, cell);
		}
}

void measure_save(const struct measure *measure, const char *state, struct cell_writer *writer)
{
	for (size_t i = 0; i < measure->part_count; i++)
		measure->parts[i].part->save(state + measure->parts[i].offset, writer);
	if (measure->slice.given)
		save_window(window_of(measure, state), writer);
	if (measure->has_tag)
		unit_states_save(measure, state, writer);
}

static void load_window(const struct measure *measure, struct window *window,
                        struct cell_reader *reader)
{
	window->rows = take_count(reader);
	window->holes = take_count(reader);
	for (uint64_t left = rows_held(measure, window); left > 0 && !reader->input->failure;
	     left--)
		for (int i = 0; i < 4; i++)
			row_cell(&window->held,
			         i < 2 || reader->has_units ? take_cell(reader) : text_of(""));
}

void measure_load(const struct measure *measure, char *state, struct cell_reader *reader)
{
	for (size_t i = 0; i < measure->part_count; i++)
		measure->parts[i].part->load(state + measure->parts[i].offset, reader);
	if (measure->slice.given)
		load_window(measure, window_of(measure, state), reader);
	if (measure->has_tag)
		unit_states_load(measure, state, reader);
}

void measure_release(const struct measure *measure, char *state)
{
	for (size_t i = 0; i < measure->part_count; i++)
		if (measure->parts[i].part->release)
			measure->parts[i].part->release(state + measure->parts[i].offset);
	if (measure->slice.given)
		buffer_free(&window_of(measure, state)->held);
	if (measure->has_tag)
		unit_states_release(measure, state);
}

bool measure_close_slice(const struct measure *measure, char *state)
{
	struct slice slice = measure->slice;
	struct value row[2];

	struct window *window = window_of(measure, state);
	struct text held = buffer_text(&window->held);
	for (uint64_t index = 0; held.size > 0; index++) {
		take_held(measure, &held, row);
		if (index >= slice.from)
			add_inside(measure, state, &row[0], &row[1]);
	}
	window->held.size = 0;
	return window->holes == 0 && window->rows > slice.from &&
	       (slice.to == SLICE_OPEN || window->rows >= slice.to);
}
