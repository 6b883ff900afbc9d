#include "filters/reshape/tsvagg/picks.h"

#include "common/base/dictionary.h"
#include "common/base/memory.h"
#include "filters/reshape/tsvagg/extremes.h"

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

static inline bool beats(const struct value *value, const struct pick *pick, int direction)
{
	if (unit_agrees(value->unit, pick->unit))
		return number_beats(&value->number, &pick->number, direction);
	struct number ours = unit_to_base(value->number, value->unit);
	struct number theirs = unit_to_base(pick->number, pick->unit);
	return number_beats(&ours, &theirs, direction);
}

static void least_row_add(void *state, const struct value *value, const struct value *other)
{
	if (beats(value, state, -1))
		keep(state, value->number, value->unit, other->cell);
}

static void greatest_row_add(void *state, const struct value *value, const struct value *other)
{
	if (beats(value, state, 1))
		keep(state, value->number, value->unit, other->cell);
}

/* The pick that was made later competes like one more row. */
static void offer(const struct part *part, struct pick *pick, struct pick *later)
{
	if (later->time < pick->time) {
		struct pick earlier = *later;

		*later = *pick;
		*pick = earlier;
	}
	struct value value = {later->number, {later->data, later->size}, .unit = later->unit};
	uint64_t time = pick->time;

	if (number_present(later->number))
		part->add(pick, &value, &value);
	if (pick->time != time)
		pick->time = later->time;
}

static void first_merge(void *state, void *later)
{
	offer(&part_first, state, later);
}

static void last_merge(void *state, void *later)
{
	offer(&part_last, state, later);
}

static void least_row_merge(void *state, void *later)
{
	offer(&part_least_row, state, later);
}

static void greatest_row_merge(void *state, void *later)
{
	offer(&part_greatest_row, state, later);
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

const struct part part_first = {sizeof(struct pick), first_add, first_merge,
                                pick_save,           pick_load, pick_release};
const struct part part_last = {sizeof(struct pick), last_add,  last_merge,
                               pick_save,           pick_load, pick_release};
const struct part part_least_row = {sizeof(struct pick), least_row_add, least_row_merge,
                                    pick_save,           pick_load,     pick_release};
const struct part part_greatest_row = {sizeof(struct pick), greatest_row_add, greatest_row_merge,
                                       pick_save,           pick_load,        pick_release};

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
