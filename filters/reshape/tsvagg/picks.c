#include "filters/reshape/tsvagg/picks.h"

#include "common/base/dictionary.h"
#include "common/base/memory.h"
#include "filters/reshape/tsvagg/extremes.h"

static void keep(struct pick *pick, struct number number, struct text cell)
{
	pick->number = number;
	pick->data = grow(pick->data, &pick->capacity, cell.size, 1);
	pick->size = cell.size;
	memcpy(pick->data, cell.data, cell.size);
}

static void first_add(void *state, const struct value *value, const struct value *other)
{
	(void)other;
	if (!number_present(((struct pick *)state)->number))
		keep(state, number_integer(0), value->cell);
}

static void last_add(void *state, const struct value *value, const struct value *other)
{
	(void)other;
	keep(state, number_integer(0), value->cell);
}

static void least_row_add(void *state, const struct value *value, const struct value *other)
{
	if (number_beats(&value->number, &((struct pick *)state)->number, -1))
		keep(state, value->number, other->cell);
}

static void greatest_row_add(void *state, const struct value *value, const struct value *other)
{
	if (number_beats(&value->number, &((struct pick *)state)->number, 1))
		keep(state, value->number, other->cell);
}

/* A later stretch's pick competes like one more row. */
static void offer(const struct part *part, void *state, const struct pick *later)
{
	struct value value = {later->number, {later->data, later->size}};

	if (number_present(later->number))
		part->add(state, &value, &value);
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
	put_cell(writer, (struct text){pick->data, pick->size});
}

static void pick_load(void *state, struct cell_reader *reader)
{
	struct number number = take_number(reader);

	keep(state, number, take_cell(reader));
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
