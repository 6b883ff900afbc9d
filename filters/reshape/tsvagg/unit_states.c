#include "filters/reshape/tsvagg/unit_states.h"

#include "common/base/memory.h"

const struct unit no_unit;

char *unit_state(const struct measure *measure, char *state, const struct unit *unit,
                 const struct unit *other)
{
	struct unit_tag wanted = {unit_tagged(unit),
	                          unit_tagged(measure->needs_other ? other : NULL)};

	for (;;) {
		struct unit_tag *tag = unit_tag_of(measure, state);

		if (!tag->unit)
			*tag = wanted;
		if (tag->unit == wanted.unit && tag->other == wanted.other)
			return state;
		if (!tag->next)
			tag->next = allocate(1, measure->end);
		state = tag->next;
	}
}

static bool is_missing(const struct values *values, size_t row)
{
	return values->scales[row] == 0 && values->whole[row].missing;
}

/* The unit of a missing value counts for nothing. */
static char *find_state(const struct measure *measure, const struct rows *rows, size_t row)
{
	if (is_missing(rows->values, row) ||
	    (measure->needs_other && is_missing(rows->others, row)))
		return rows->states[row];
	return unit_state(measure, rows->states[row], rows->values->units[row],
	                  rows->others->units[row]);
}

char *const *unit_states_find(const struct measure *measure, const struct rows *rows, char **found)
{
	const struct unit *const *units = rows->values->units, *const *others = rows->others->units;
	char *const *states = rows->states;
	const size_t count = rows->count, offset = measure->tag_offset;
	const bool needs_other = measure->needs_other;

	for (size_t i = 0; i < count; i++) {
		const struct unit_tag *tag = (const void *)(states[i] + offset);

		if (__builtin_expect(
			    tag->unit == units[i] && (!needs_other || tag->other == others[i]), 1))
			continue;
		if (states != found)
			states = memcpy((void *)found, (const void *)states,
			                (count + ROWS_AHEAD) * sizeof *found);
		found[i] = find_state(measure, rows, i);
	}
	return states;
}

static void merge_parts(const struct measure *measure, char *state, char *later)
{
	for (const struct placed_part *at = measure->parts;
	     at < measure->parts + measure->part_count; at++)
		if (at->part->scale)
			at->part->merge(state + at->offset, later + at->offset);
}

void unit_states_merge(const struct measure *measure, char *state, char *later)
{
	for (const struct unit_tag *tag; later && (tag = unit_tag_of(measure, later))->unit;
	     later = tag->next)
		merge_parts(measure, unit_state(measure, state, tag->unit, tag->other), later);
}

/* The parts of the group's own state have been written, so only its units are left. */
void unit_states_save(const struct measure *measure, const char *state, struct cell_writer *writer)
{
	uint64_t count = 0;

	if (!writer->has_units)
		return;
	for (const char *at = state; at && unit_tag_of(measure, at)->unit;
	     at = unit_tag_of(measure, at)->next)
		count++;
	put_count(writer, count);
	for (uint64_t index = 0; index < count; index++) {
		const struct unit_tag *tag = unit_tag_of(measure, state);

		put_unit(writer, unit_untagged(tag->unit));
		put_unit(writer, unit_untagged(tag->other));
		for (size_t i = 0; index > 0 && i < measure->part_count; i++)
			if (measure->parts[i].part->scale)
				measure->parts[i].part->save(state + measure->parts[i].offset,
				                             writer);
		state = tag->next;
	}
}

void unit_states_load(const struct measure *measure, char *state, struct cell_reader *reader)
{
	uint64_t count = reader->has_units ? take_count(reader) : 1;

	for (uint64_t index = 0; index < count && !reader->input->failure; index++) {
		if (index > 0)
			state = unit_tag_of(measure, state)->next = allocate(1, measure->end);
		struct unit_tag *tag = unit_tag_of(measure, state);

		tag->unit = unit_tagged(take_unit(reader));
		tag->other = unit_tagged(take_unit(reader));
		for (size_t i = 0; index > 0 && i < measure->part_count; i++)
			if (measure->parts[i].part->scale)
				measure->parts[i].part->load(state + measure->parts[i].offset,
				                             reader);
	}
}

void unit_states_release(const struct measure *measure, char *state)
{
	struct unit_tag *own = unit_tag_of(measure, state);

	for (char *block; (block = own->next);) {
		for (size_t i = 0; i < measure->part_count; i++)
			if (measure->parts[i].part->scale)
				measure->parts[i].part->release(block + measure->parts[i].offset);
		own->next = unit_tag_of(measure, block)->next;
		free(block);
	}
}

/* Returns the factor, and leaves in `*unit` what the values are in after it. */
static struct number to_base(const struct unit **unit, bool converts)
{
	const struct unit *from = converts ? unit_untagged(*unit) : NULL;

	*unit = from ? from->base : *unit;
	return unit_to_base(number_integer(1), from);
}

static bool is_one(struct number factor)
{
	return number_compare(factor, number_integer(1)) == 0;
}

void unit_states_join(const struct measure *measure, char *state, bool converts,
                      bool converts_other)
{
	struct unit_tag *own = unit_tag_of(measure, state);

	for (char *at = state; at && own->unit; at = unit_tag_of(measure, at)->next) {
		struct unit_tag *tag = unit_tag_of(measure, at);
		struct factors factors = {to_base(&tag->unit, converts),
		                          to_base(&tag->other, converts_other)};

		for (size_t i = 0; i < measure->part_count; i++)
			if (measure->parts[i].part->scale &&
			    !(is_one(factors.value) && is_one(factors.other)))
				measure->parts[i].part->scale(at + measure->parts[i].offset,
				                              factors);
		if (at != state)
			merge_parts(measure, state, at);
		own->unit = own->unit == &no_unit ? tag->unit : own->unit;
		own->other = own->other == &no_unit ? tag->other : own->other;
	}
	unit_states_release(measure, state);
}
