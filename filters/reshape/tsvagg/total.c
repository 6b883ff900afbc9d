#include "filters/reshape/tsvagg/total.h"

#include "common/base/memory.h"

static struct total *widen(struct packed_total *packed)
{
	if (packed->scale != TOTAL_WIDE) {
		struct total *wide = allocate(1, sizeof *wide);

		*wide = total_unpack(packed);
		*packed = (struct packed_total){.wide = wide, .scale = TOTAL_WIDE};
	}
	return packed->wide;
}

/* Adds the sum of `count` values, if the total stays narrow. */
static bool add_narrow(struct packed_total *packed, int64_t digits, int scale, uint64_t count)
{
	struct packed_total next = *packed;

	if (scale <= 0 || next.scale == TOTAL_WIDE)
		return false;
	if (next.digits == 0 || scale < next.scale) {
		if (next.digits != 0 && !rescale(&next.digits, next.scale, scale))
			return false;
		next.scale = scale;
	}
	if (!rescale(&digits, scale, next.scale) ||
	    __builtin_add_overflow(next.digits, digits, &next.digits) ||
	    __builtin_add_overflow(next.count, count, &next.count))
		return false;
	*packed = next;
	return true;
}

static void total_add(void *state, const struct value *value, const struct value *other)
{
	(void)other;
	if (add_narrow(state, (int64_t)value->number.digits, scale_of(value->number), 1))
		return;
	struct total *wide = widen(state);
	sum_add(&wide->sum, &value->number);
	wide->count++;
}

static inline bool add_aligned(struct packed_total *packed, int64_t digits)
{
	if (__builtin_add_overflow(packed->digits, digits, &digits) || packed->count == UINT32_MAX)
		return false;
	packed->digits = digits;
	packed->count++;
	return true;
}

static inline bool add_quickly(void *state, int64_t digits, int scale)
{
	struct packed_total *packed = state;

	if (__builtin_expect(packed->scale > 0, 1))
		return rescale(&digits, scale, packed->scale) && add_aligned(packed, digits);
	if (packed->scale == 0) {
		*packed = (struct packed_total){.digits = scale ? digits : 0, scale != 0, scale};
		return scale != 0;
	}
	struct total *wide = packed->wide;
	if (!rescale(&digits, scale, wide->sum.exponent + SCALE_BIAS) ||
	    !sum_add_digits(&wide->sum, digits))
		return false;
	wide->count++;
	return true;
}

static inline bool add_integer(void *state, int64_t digits, int scale)
{
	return __builtin_expect(((struct packed_total *)state)->scale == SCALE_BIAS, 1)
	               ? add_aligned(state, digits)
	               : add_quickly(state, digits, scale);
}

static void total_add_rows(const struct rows *rows)
{
	if (rows->values->are_integers)
		add_each(add_integer, total_add, *rows);
	else
		add_each(add_quickly, total_add, *rows);
}

static void absorb(struct packed_total *packed, const struct total *rest)
{
	int scale = rest->sum.flags || rest->sum.overflow
	                    ? 0
	                    : scale_of(number_finite(rest->sum.digits, rest->sum.exponent));

	if (add_narrow(packed, (int64_t)rest->sum.digits, scale, rest->count))
		return;
	struct total *wide = widen(packed);
	sum_merge(&wide->sum, &rest->sum);
	wide->count += rest->count;
}

static void total_merge(void *state, void *later)
{
	struct total rest = total_unpack(later);

	if (rest.count > 0)
		absorb(state, &rest);
}

static void total_save(const void *state, struct cell_writer *writer)
{
	struct total total = total_unpack(state);

	put_count(writer, total.count);
	put_sum(writer, &total.sum);
}

static void total_load(void *state, struct cell_reader *reader)
{
	struct total total = {.count = take_count(reader)};

	take_sum(reader, &total.sum);
	absorb(state, &total);
	sum_free(&total.sum);
}

static void total_release(void *state)
{
	struct packed_total *packed = state;

	if (packed->scale == TOTAL_WIDE) {
		sum_free(&packed->wide->sum);
		free(packed->wide);
	}
}

static void total_scale(void *state, struct factors factors)
{
	sum_scale(&widen(state)->sum, factors.value);
}

const struct part part_total = {sizeof(struct packed_total),
                                total_add,
                                total_merge,
                                total_save,
                                total_load,
                                total_release,
                                total_add_rows,
                                total_scale};
