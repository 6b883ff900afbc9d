/*
 * Whether values must be converted is known only after the last row, and the result must not depend
 * on where threads or shards were cut. So a group keeps the parts that compute once for each unit
 * that it meets, and converts and merges those at the end.
 *
 * The first unit has the group's own state. Each other one gets a block of the same layout, in
 * which only this measure's tag and its parts that have a scale() are used.
 */
#ifndef TSVAGG_UNIT_STATES_H
#define TSVAGG_UNIT_STATES_H

#include "filters/reshape/tsvagg/measure.h"

/* NULL until the state has a value. After that the empty unit is &no_unit. */
struct unit_tag {
	const struct unit *unit, *other;
	char *next;
};

extern const struct unit no_unit;

static inline const struct unit *unit_tagged(const struct unit *unit)
{
	return unit ? unit : &no_unit;
}

static inline const struct unit *unit_untagged(const struct unit *unit)
{
	return unit == &no_unit ? NULL : unit;
}

static inline struct unit_tag *unit_tag_of(const struct measure *measure, const char *state)
{
	return (void *)(state + measure->tag_offset);
}

/* The group's state for a value in `unit`, whose weight or x is in `other`. It is added if new. */
char *unit_state(const struct measure *measure, char *state, const struct unit *unit,
                 const struct unit *other);

/* That of each row, as `rows->states` has them: that itself if all agree, and else `found`. */
char *const *unit_states_find(const struct measure *measure, const struct rows *rows, char **found);

/* These do for the states of all units what measure.h's functions do for the other parts. */
void unit_states_merge(const struct measure *measure, char *state, char *later);
void unit_states_save(const struct measure *measure, const char *state, struct cell_writer *writer);
void unit_states_load(const struct measure *measure, char *state, struct cell_reader *reader);
void unit_states_release(const struct measure *measure, char *state);

/*
 * Merges them into the group's own state, whose tag then has their unit. The units must fit. Those
 * of the first column, or of the other, go to their base if the flag says so, and else must agree.
 */
void unit_states_join(const struct measure *measure, char *state, bool converts,
                      bool converts_other);

#endif
