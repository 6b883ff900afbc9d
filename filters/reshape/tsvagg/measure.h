/*
 * A measure is the parts that a group keeps for one column (or pair of columns) and one slice of
 * its rows. Each has a place in the group's state, which is a block of bytes that starts out
 * zeroed.
 */
#ifndef TSVAGG_MEASURE_H
#define TSVAGG_MEASURE_H

#include "filters/reshape/tsvagg/part.h"

#define SLICE_OPEN UINT64_MAX

struct slice {
	bool given;
	uint64_t from, to; /* `to` may be SLICE_OPEN */
};

struct placed_part {
	const struct part *part;
	size_t offset;
};

struct measure {
	size_t field, other_field; /* which of a row's values */
	bool needs_other;          /* in a slice, a missing one is a hole */
	struct slice slice;
	unsigned kinds; /* a bit for each enum part_kind */
	bool has_tag;   /* see unit_states.h */

	struct placed_part parts[PART_KINDS]; /* those that it has, in order of kind */
	size_t part_count;
	size_t offsets[PART_KINDS], slice_offset, tag_offset, end;
};

/* Whether its results depend on what units its values have. */
bool measure_minds_units(const struct measure *measure);

/* Gives the measure's parts their places from `offset` on, and returns where they end. */
size_t measure_place(struct measure *measure, size_t offset);

/* Whether measure_add() reads `whole` even for narrow numbers. */
bool measure_needs_whole_values(const struct measure *measure);

/* `rows.offset` is the measure's to set. */
void measure_add(const struct measure *measure, struct rows rows);

/* For values that were read with no units: takes each column's from these to their bases. */
void measure_convert(const struct measure *measure, char *state, const struct unit *unit,
                     const struct unit *other);

void measure_merge(const struct measure *measure, char *state, char *later);
void measure_save(const struct measure *measure, const char *state, struct cell_writer *writer);
void measure_load(const struct measure *measure, char *state, struct cell_reader *reader);
void measure_release(const struct measure *measure, char *state);

/* Call after the last row. False if the group is too short for the slice, or has a hole in it. */
bool measure_close_slice(const struct measure *measure, char *state);

#endif
