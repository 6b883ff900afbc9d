#include "filters/reshape/tsvagg/extremes.h"

#include "common/base/memory.h"

static void make_wide(struct extremes *extremes)
{
	struct number *wide = allocate(2, sizeof *wide);

	wide[LEAST] = extremes_get(extremes, LEAST);
	wide[GREATEST] = extremes_get(extremes, GREATEST);
	extremes->wide = wide;
	extremes->scales[LEAST] = extremes->scales[GREATEST] = EXTREMES_WIDE;
}

static inline void offer(struct extremes *extremes, enum end end, const struct number *number)
{
	struct number held = extremes_get(extremes, end);

	if (!number_beats(number, &held, end == LEAST ? -1 : 1))
		return;
	if (extremes->scales[end] != EXTREMES_WIDE && scale_of(*number) == 0)
		make_wide(extremes);
	if (extremes->scales[end] == EXTREMES_WIDE) {
		extremes->wide[end] = *number;
	} else {
		extremes->digits[end] = (int64_t)number->digits;
		extremes->scales[end] = scale_of(*number);
	}
}

static void widen(struct extremes *extremes, struct number number)
{
	if (!number_present(number))
		return;
	offer(extremes, LEAST, &number);
	offer(extremes, GREATEST, &number);
}

/* Gives both ends a value's scale where that is finer, so that its like can be added quickly. */
static void refine(struct extremes *extremes, int scale)
{
	for (enum end end = LEAST; end <= GREATEST && scale > 0; end++) {
		int64_t digits = extremes->digits[end];

		if (extremes->scales[end] > scale &&
		    rescale(&digits, extremes->scales[end], scale)) {
			extremes->digits[end] = digits;
			extremes->scales[end] = scale;
		}
	}
}

static void extremes_add(void *state, const struct value *value, const struct value *other)
{
	(void)other;
	widen(state, value->number);
	refine(state, scale_of(value->number));
}

static inline bool extremes_add_quickly(void *state, int64_t digits, int scale)
{
	struct extremes *extremes = state;
	int64_t least = extremes->digits[LEAST], greatest = extremes->digits[GREATEST];

	if (scale == 0)
		return false;
	if (__builtin_expect(
		    extremes->scales[LEAST] != scale || extremes->scales[GREATEST] != scale, 0)) {
		if (extremes->scales[LEAST] == 0) {
			extremes->scales[LEAST] = extremes->scales[GREATEST] = scale;
			least = greatest = digits;
		} else if (extremes->scales[GREATEST] != extremes->scales[LEAST] ||
		           !rescale(&digits, scale, extremes->scales[LEAST])) {
			return false;
		}
	}
	extremes->digits[LEAST] = digits < least ? digits : least;
	extremes->digits[GREATEST] = digits > greatest ? digits : greatest;
	return true;
}

static void extremes_add_rows(const struct rows *rows)
{
	add_each(extremes_add_quickly, extremes_add, *rows);
}

static void extremes_merge(void *state, void *later)
{
	widen(state, extremes_get(later, LEAST));
	widen(state, extremes_get(later, GREATEST));
}

static void extremes_save(const void *state, struct cell_writer *writer)
{
	put_number(writer, extremes_get(state, LEAST));
	put_number(writer, extremes_get(state, GREATEST));
}

static void extremes_load(void *state, struct cell_reader *reader)
{
	widen(state, take_number(reader));
	widen(state, take_number(reader));
}

static void extremes_release(void *state)
{
	struct extremes *extremes = state;

	if (extremes->scales[LEAST] == EXTREMES_WIDE)
		free(extremes->wide);
}

static void extremes_scale(void *state, struct factors factors)
{
	struct number least = extremes_get(state, LEAST), greatest = extremes_get(state, GREATEST);

	extremes_release(state);
	memset(state, 0, sizeof(struct extremes));
	widen(state, number_multiply(least, factors.value));
	widen(state, number_multiply(greatest, factors.value));
}

const struct part part_extremes = {sizeof(struct extremes), extremes_add,  extremes_merge,
                                   extremes_save,           extremes_load, extremes_release,
                                   extremes_add_rows,       extremes_scale};
