/*
 * The units of quantities, in the spellings of the tools that we read; share/doc/tables.md lists
 * them. Text that names none of those is a kind of its own.
 *
 * NULL is the empty unit. It fits every kind, and a value that has it is never converted.
 * Units live as long as the program, and any thread may ask for one.
 */
#ifndef COMMON_NUMBER_UNIT_H
#define COMMON_NUMBER_UNIT_H

#include "common/base/dictionary.h"
#include "common/number/number.h"

enum direction { LESS_IS_BETTER = -1, NO_DIRECTION, MORE_IS_BETTER };

struct unit {
	struct text name;          /* as it was spelt, trimmed, and followed by a NUL */
	const struct unit *base;   /* of its kind, such as s or B/s; a base is its own */
	struct number times, over; /* one of it is times / over of the base */
	enum direction direction;
	const struct unit *twin; /* the first spelling of this very unit that was met */
};

/* It takes a lock, so a loop over rows goes through a unit_cache. */
const struct unit *unit_of(struct text name);

/* Whether `name` is a unit of time, bytes, energy, power, frequency or work, %, or a quotient. */
bool unit_is_known(struct text name);

/* Units under names, for one thread: as a rule, those that it has met in a column. Zero it. */
struct unit_cache {
	struct dictionary names;
	const struct unit **units;
	size_t capacity;
};

/* Where the unit of that name is kept, until the next call. It is NULL at first. */
const struct unit **unit_slot(struct unit_cache *cache, struct text name);
void unit_cache_free(struct unit_cache *cache);

static inline const struct unit *unit_look_up(struct unit_cache *cache, struct text cell)
{
	if (cell.size == 0)
		return NULL;
	const struct unit **slot = dictionary_guess(&cache->names, cell)
	                                   ? &cache->units[cache->names.last]
	                                   : unit_slot(cache, cell);
	return *slot ? *slot : (*slot = unit_of(cell));
}

static inline struct text unit_name(const struct unit *unit)
{
	return unit ? unit->name : text_of("");
}

static inline enum direction unit_direction(const struct unit *unit)
{
	return unit ? unit->direction : NO_DIRECTION;
}

/* Whether they are of one kind. */
static inline bool unit_fits(const struct unit *a, const struct unit *b)
{
	return !a || !b || a->base == b->base;
}

/* Whether values in the two can meet as they are: ms and msec can, ms and s cannot. */
static inline bool unit_agrees(const struct unit *a, const struct unit *b)
{
	return !a || !b || a->twin == b->twin;
}

/*
 * The units must fit. The result is exact if it ends, as it does towards the base of any unit that
 * is not per minute, hour or day; else it has the digits of any quotient.
 */
struct number unit_convert(struct number value, const struct unit *from, const struct unit *to);

static inline struct number unit_to_base(struct number value, const struct unit *unit)
{
	return unit ? unit_convert(value, unit, unit->base) : value;
}

/* The unit of a result for which several values meet. Zeroed, it has met none. */
struct unit_mix {
	const struct unit *unit; /* the first that was met, or its base once `is_mixed` */
	bool is_mixed;           /* scales differ: convert all values, and write the unit */
};

/* False, with no change, if `unit` is of another kind. */
bool unit_mix_add(struct unit_mix *mix, const struct unit *unit);

/* The message for units that do not fit, with the `option` that would part them, such as -g. */
struct unit_clash {
	char string[512];
};
struct unit_clash unit_clash(const struct unit *a, const struct unit *b, const char *option);

#endif
