#include "filters/reshape/tsvagg/picks.h"

#include "common/base/dictionary.h"
#include "common/base/memory.h"
#include "filters/reshape/tsvagg/extremes.h"
#include "filters/reshape/tsvagg/unit_plan.h"

static bool is_timing;
static uint64_t picks_made;

void picks_start_timing(void)
{
	is_timing = true;
}

static void keep(struct pick *pick, struct number number, const struct unit *unit, struct text cell)
{
	pick->number = number;
	pick->unit = unit;
	pick->time = is_timing ? ++picks_made : 0;
	pick->data = grow(pick->data, &pick->capacity, cell.size, 1);
	pick->size = cell.size;
	memcpy(pick->data, cell.data, cell.size);
}

static void first_add(void *state, const struct value *value, const struct value *other)
{
	(void)other;
	if (!number_present(((struct pick *)state)->number))
		keep(state, number_integer(0), value->unit, value->cell);
}

static void last_add(void *state, const struct value *value, const struct value *other)
{
	(void)other;
	keep(state, number_integer(0), value->unit, value->cell);
}

void pick_convert(struct pick *pick, const struct unit *unit, bool is_value)
{
	struct buffer cell = {0};
	uint64_t time = pick->time;

	if (!unit || !number_present(pick->number))
		return;
	row_cell_in(&cell, (struct text){pick->data, pick->size}, is_value ? unit : NULL,
	            unit->base);
	keep(pick, unit_to_base(pick->number, unit), NULL, (struct text){cell.data, cell.size - 1});
	pick->time = time;
	buffer_free(&cell);
}

static inline bool beats(struct number number, const struct unit *unit, const struct pick *pick,
                         int direction, bool in_base)
{
	if (in_base ? unit == pick->unit : unit_agrees(unit, pick->unit))
		return number_beats(&number, &pick->number, direction);
	struct number ours = unit_to_base(number, unit);
	struct number theirs = unit_to_base(pick->number, pick->unit);
	return number_beats(&ours, &theirs, direction);
}

static inline bool needs_two_picks(const struct contest *contest, const struct unit *unit)
{
	return contest->in_base ||
	       (!unit != !contest->pick.unit && number_present(contest->pick.number));
}

static struct pick *second_pick(struct contest *contest)
{
	const struct pick *pick = &contest->pick;

	if (!contest->in_base) {
		contest->in_base = allocate(1, sizeof *pick);
		if (number_present(pick->number))
			keep(contest->in_base, pick->number, pick->unit,
			     (struct text){pick->data, pick->size});
		contest->in_base->time = pick->time;
	}
	return contest->in_base;
}

static inline void contest_add(struct contest *contest, const struct value *value, struct text cell,
                               int direction)
{
	if (needs_two_picks(contest, value->unit) &&
	    beats(value->number, value->unit, second_pick(contest), direction, true))
		keep(contest->in_base, value->number, value->unit, cell);
	if (beats(value->number, value->unit, &contest->pick, direction, false))
		keep(&contest->pick, value->number, value->unit, cell);
}

static void least_row_add(void *state, const struct value *value, const struct value *other)
{
	contest_add(state, value, other->cell, -1);
}

static void greatest_row_add(void *state, const struct value *value, const struct value *other)
{
	contest_add(state, value, other->cell, 1);
}

static void swap(struct pick *a, struct pick *b)
{
	struct pick was_a = *a;

	*a = *b;
	*b = was_a;
}

/* Puts two picks in the order in which they were made. False unless both are picks. */
static bool line_up(struct pick *pick, struct pick *later)
{
	if (!number_present(pick->number) ||
	    (number_present(later->number) && later->time < pick->time))
		swap(pick, later);
	return number_present(later->number);
}

static void first_merge(void *state, void *later)
{
	line_up(state, later);
}

static void last_merge(void *state, void *later)
{
	if (line_up(state, later))
		swap(state, later);
}

/* The pick that was made later competes like one more row. */
static void offer(struct pick *pick, struct pick *later, int direction, bool in_base)
{
	if (line_up(pick, later) && beats(later->number, later->unit, pick, direction, in_base))
		swap(pick, later);
}

static void contest_merge(struct contest *contest, struct contest *later, int direction)
{
	if (later->in_base || needs_two_picks(contest, later->pick.unit))
		offer(second_pick(contest), second_pick(later), direction, true);
	offer(&contest->pick, &later->pick, direction, false);
}

static void least_row_merge(void *state, void *later)
{
	contest_merge(state, later, -1);
}

static void greatest_row_merge(void *state, void *later)
{
	contest_merge(state, later, 1);
}

static void pick_save(const void *state, struct cell_writer *writer)
{
	const struct pick *pick = state;

	put_number(writer, pick->number);
	put_unit(writer, pick->unit);
	put_cell(writer, (struct text){pick->data, pick->size});
}

static void pick_load(void *state, struct cell_reader *reader)
{
	struct number number = take_number(reader);
	const struct unit *unit = take_unit(reader);

	keep(state, number, unit, take_cell(reader));
}

static void pick_release(void *state)
{
	free(((struct pick *)state)->data);
}

static void contest_save(const void *state, struct cell_writer *writer)
{
	const struct contest *contest = state;

	pick_save(&contest->pick, writer);
	if (writer->has_units)
		put_count(writer, contest->in_base != NULL);
	if (writer->has_units && contest->in_base)
		pick_save(contest->in_base, writer);
}

static void contest_load(void *state, struct cell_reader *reader)
{
	struct contest *contest = state;

	pick_load(&contest->pick, reader);
	if (reader->has_units && take_count(reader) > 0)
		pick_load(second_pick(contest), reader);
}

static void contest_release(void *state)
{
	struct contest *contest = state;

	pick_release(&contest->pick);
	if (contest->in_base)
		pick_release(contest->in_base);
	free(contest->in_base);
}

const struct part part_first = {sizeof(struct pick), first_add, first_merge,
                                pick_save,           pick_load, pick_release};
const struct part part_last = {sizeof(struct pick), last_add,  last_merge,
                               pick_save,           pick_load, pick_release};
const struct part part_least_row = {sizeof(struct contest), least_row_add, least_row_merge,
                                    contest_save,           contest_load,  contest_release};
const struct part part_greatest_row = {sizeof(struct contest), greatest_row_add, greatest_row_merge,
                                       contest_save,           contest_load,     contest_release};

static void distinct_add(void *state, const struct value *value, const struct value *other)
{
	(void)other;
	dictionary_add(state, value->cell);
}

static void distinct_merge(void *state, void *later)
{
	const struct dictionary *rest = later;

	for (size_t i = 0; i < rest->count; i++)
		dictionary_add(state, dictionary_key(rest, i));
}

static void distinct_save(const void *state, struct cell_writer *writer)
{
	const struct dictionary *cells = state;

	put_count(writer, cells->count);
	for (size_t i = 0; i < cells->count; i++)
		put_cell(writer, dictionary_key(cells, i));
}

static void distinct_load(void *state, struct cell_reader *reader)
{
	for (uint64_t left = take_count(reader); left > 0 && !reader->input->failure; left--)
		dictionary_add(state, take_cell(reader));
}

static void distinct_release(void *state)
{
	dictionary_free(state);
}

const struct part part_distinct = {
	sizeof(struct dictionary), distinct_add, distinct_merge, distinct_save, distinct_load,
	distinct_release};
